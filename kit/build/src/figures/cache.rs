//! Remembers baked strips, within a build and from one to the next. Baking is the slowest part of a
//! build, and depends on nothing but the figure's text.

use super::Strip;
use anyhow::Result;
use std::{
    collections::BTreeMap,
    env, fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    path::Path,
    sync::{Mutex, MutexGuard},
};

/// Each strip, with whether this build has asked for it.
static STRIPS: Mutex<BTreeMap<u64, (Strip, bool)>> = Mutex::new(BTreeMap::new());

fn strips() -> MutexGuard<'static, BTreeMap<u64, (Strip, bool)>> {
    STRIPS.lock().expect("nothing panics while it holds the strips")
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The strip that `bake` makes from `source`.
pub fn remembered(source: impl Hash, bake: impl FnOnce() -> Result<Strip>) -> Result<Strip> {
    let key = hash(source);
    if let Some((strip, used)) = strips().get_mut(&key) {
        *used = true;
        return Ok(strip.clone());
    }
    let strip = bake()?;
    strips().insert(key, (strip.clone(), true));
    Ok(strip)
}

/// Runs a build with the strips that the last one left in `file`, and leaves its own there.
pub fn kept_in<T>(file: &Path, build: impl FnOnce() -> T) -> T {
    // Another compiler may bake differently.
    let compiler = hash(env::current_exe().and_then(|it| it.metadata()?.modified()).ok());
    let stored = fs::read(file).ok().and_then(|bytes| decode(&bytes, compiler));
    strips().extend(stored.into_iter().flatten().map(|(key, strip)| (key, (strip, false))));
    let built = build();
    let used = Vec::from_iter(
        strips().iter().filter(|(_, it)| it.1).map(|(&key, it)| (key, it.0.clone())),
    );
    // Without the file, the next build only takes longer.
    _ = fs::write(file, encode(&used, compiler));
    built
}

fn encode(strips: &[(u64, Strip)], compiler: u64) -> Vec<u8> {
    let mut bytes = compiler.to_le_bytes().to_vec();
    for (key, Strip { width, height, origin, facings, pictures, cropped }) in strips {
        let sizes = [*width, *height, *facings, pictures.len(), cropped.len()];
        let sizes = sizes.into_iter().chain(cropped.iter().copied()).map(|size| size as u64);
        let numbers = [*key, origin.0 as u64, origin.1 as u64].into_iter().chain(sizes);
        bytes.extend(numbers.flat_map(u64::to_le_bytes));
        bytes.extend(pictures.concat());
    }
    bytes
}

/// Nothing, if the bytes are cut short or another compiler's.
fn decode(mut bytes: &[u8], compiler: u64) -> Option<Vec<(u64, Strip)>> {
    let number =
        |bytes: &mut &[u8]| Some(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?));
    number(&mut bytes).filter(|&own| own == compiler)?;
    let mut strips = Vec::new();
    while let Some(key) = number(&mut bytes) {
        let origin = (number(&mut bytes)? as i32, number(&mut bytes)? as i32);
        let mut size = || usize::try_from(number(&mut bytes)?).ok();
        let (width, height, facings, count, cropped) =
            (size()?, size()?, size()?, size()?, size()?);
        let cropped = (0..cropped).map(|_| size()).collect::<Option<_>>()?;
        let pictures = (0..count).map(|_| Some(bytes.split_off(..width * height)?.to_vec()));
        let pictures = pictures.collect::<Option<_>>()?;
        strips.push((key, Strip { width, height, origin, facings, pictures, cropped }));
    }
    Some(strips)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_strip_comes_back_whole_or_not_at_all() {
        let pictures = vec![vec![1, 2], vec![3, 4]];
        let strip =
            Strip { width: 2, height: 1, origin: (-3, 4), facings: 1, pictures, cropped: vec![1] };
        let strips = vec![(7, strip)];
        let bytes = encode(&strips, 5);
        assert_eq!(decode(&bytes, 5), Some(strips));
        assert_eq!(decode(&bytes, 6), None);
        assert!(
            (0..bytes.len()).all(|cut| decode(&bytes[..cut], 5).is_none_or(|it| it.is_empty()))
        );
    }
}
