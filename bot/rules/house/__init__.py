"""House rules: the rulebook's figures by name, and the rulebook with some of them changed."""

from bot.rules.house.books import adopt, book_for, house_rules, usual_figures, vetted, with_figure
from bot.rules.house.figures import Figure, best_matches, figures_of, find_figure
