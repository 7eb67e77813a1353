"""Where things go in an SVG. A layout is a module whose `arrange` makes a plan of a drawing."""
