"""The shapes of attacks, grapples, morale and fatigue, which every ruleset shares."""
