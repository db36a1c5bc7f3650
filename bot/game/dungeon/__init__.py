"""An expedition between fights, and the treasure and experience that it wins."""
