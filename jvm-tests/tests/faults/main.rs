//! What goes wrong around the agent. The application must run on, and every lost byte must be counted.

mod collector;
mod disk;
mod exits;
mod loads;
