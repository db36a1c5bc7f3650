"""The map: where each combatant stands, and the moves and measurements that follow from that."""
