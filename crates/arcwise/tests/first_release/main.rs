//! Programs written against the first release, which every later one must run unchanged.
//! Add to them; never edit one to make a change pass.

mod batch;
mod guesser;
mod timetable;
