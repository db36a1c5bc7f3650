"""House rules: the rulebook's figures by name, and the rulebook with some of them changed."""

from bot.rules.house.books import adopt, book_for, house_rules, usual_figures, vetted, with_figure, without_gear
from bot.rules.house.figures import Figure, figures_of
from bot.rules.house.search import best_matches, find_figure, suggestions
