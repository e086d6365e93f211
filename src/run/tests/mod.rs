//! The rules, tested through their public face. Tests that need a good player are in the lab.

mod course;
mod hunt;
mod hunt_course;
mod jump;
mod limits;
mod progress;
mod race;
