"""The map: its picture, the words for what happens on it, and the Orders panel."""
