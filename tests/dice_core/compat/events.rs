//! Released names of the screen of events.
