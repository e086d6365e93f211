//! Where the emulators are. A setting, an environment variable, can name an installed one.

use std::{env, path::PathBuf};

/// Names Genesis Plus GX's libretro core.
pub const GPGX_SETTING: &str = "RIMEKIT_GPGX";
/// Names BlastEm's program.
pub const BLASTEM_SETTING: &str = "RIMEKIT_BLASTEM";
/// What the core's file is called.
pub const GPGX_FILE: &str = "genesis_plus_gx_libretro.so";

/// Genesis Plus GX's libretro core. Its licence forbids shipping it, so it lives in the user's cache.
pub fn gpgx() -> PathBuf {
    let home_cache = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
    let cache = env::var_os("XDG_CACHE_HOME").map_or_else(home_cache, PathBuf::from);
    env::var_os(GPGX_SETTING).map_or_else(|| cache.join("rimekit").join(GPGX_FILE), PathBuf::from)
}

/// BlastEm. Debian puts it in a folder that is often not on the path.
pub fn blastem() -> Option<PathBuf> {
    match env::var_os(BLASTEM_SETTING) {
        Some(named) => program(named),
        None => program("blastem").or_else(|| program("/usr/games/blastem")),
    }
}

/// A program by its path, or by its name on the search path.
pub fn program(name: impl Into<PathBuf>) -> Option<PathBuf> {
    let name = name.into();
    let folders = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
    let candidates = folders.iter().map(|folder| folder.join(&name));
    let is_a_path = name.components().count() > 1;
    let given = std::path::absolute(&name).ok().filter(|_| is_a_path);
    given.into_iter().chain(candidates).find(|path| path.is_file())
}
