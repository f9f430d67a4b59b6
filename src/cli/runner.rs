//! Running a command inside another program.
