"""Characters between fights: rolling them, their experience and levels, and what their troops are paid."""
