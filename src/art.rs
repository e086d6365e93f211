//! The art in `res/`: a module for each scene's `art.toml`. docs/art.md explains the manifests.

use crate::gfx::*;

include!(concat!(env!("OUT_DIR"), "/art.rs"));
