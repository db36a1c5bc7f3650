"""House rules: the rulebook's figures by name, and the rulebook with some of them changed."""

from bot.rules.house.books import book_for, house_rules, vetted
from bot.rules.house.figures import Figure, best_matches, figures_of, find_figure
