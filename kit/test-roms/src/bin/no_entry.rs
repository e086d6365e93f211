//! A program that has the runtime and forgets `entry!`, which must not link.
#![no_std]
#![no_main]

use rimekit as _;
