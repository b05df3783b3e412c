//! Released names of graphs, runs and the craps screens.
