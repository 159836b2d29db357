//! The engine as a whole, through the library and the command.
