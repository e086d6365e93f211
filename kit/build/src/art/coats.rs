//! Stores the poses of several coats once.
//!
//! A coat may change any colour anywhere, so no swap of indices turns one into another. But few
//! combinations occur: each that does, of one byte in every coat, gets a code, and each coat a
//! table of its byte for each code.

use super::item::{Form, Item};

/// The most codes of a table. Poses that need more between them go on with another.
const CODES: usize = 256;

/// Replaces the pixels of `items` with codes, wherever all have the same outline.
pub fn share(items: &mut [Item]) {
    let [first, others @ ..] = &*items else { return };
    let Form::Poses(poses) = &first.form else { return };
    let is_alike =
        |other: &Item| matches!(&other.form, Form::Poses(own) if own.len() == poses.len());
    if others.is_empty() || !others.iter().all(is_alike) {
        return;
    }
    // Each table has, for each code, the byte of every coat.
    let mut tables: Vec<Vec<Vec<u8>>> = vec![Vec::new()];
    let coded = Vec::from_iter((0..poses.len()).map(|nth| {
        let pixels = Vec::from_iter(items.iter().map(|item| item.pixels_of_pose(nth)));
        if pixels.iter().any(|coat| coat.len() != pixels[0].len()) {
            return None;
        }
        let latest = tables.len() - 1;
        if let Some((table, codes)) = encode(tables[latest].clone(), &pixels) {
            tables[latest] = table;
            return Some((latest, codes));
        }
        let (table, codes) = encode(Vec::new(), &pixels)?;
        tables.push(table);
        Some((latest + 1, codes))
    }));
    for (coat, item) in items.iter_mut().enumerate() {
        let Form::Poses(poses) = &mut item.form else { continue };
        for (pose, coded) in poses.iter_mut().zip(&coded) {
            pose.coded = coded.as_ref().map(|(table, codes)| {
                let mut bytes = Vec::from_iter(tables[*table].iter().map(|all| all[coat]));
                bytes.resize(CODES, 0);
                Coded { codes: codes.clone(), coat: bytes }
            });
        }
    }
}

/// A pose as codes, which are the same in every coat, and what they stand for in this one.
#[derive(Debug)]
pub struct Coded {
    pub codes: Vec<u8>,
    pub coat: Vec<u8>,
}

/// The table with what a pose adds to it, and the pose's codes, unless the table overflows.
fn encode(mut table: Vec<Vec<u8>>, coats: &[&[u8]]) -> Option<(Vec<Vec<u8>>, Vec<u8>)> {
    let mut known: std::collections::HashMap<_, _> = table.iter().cloned().zip(0..).collect();
    let code = |at: usize| {
        let bytes = Vec::from_iter(coats.iter().map(|coat| coat[at]));
        let code = *known.entry(bytes).or_insert_with_key(|bytes| {
            table.push(bytes.clone());
            table.len() - 1
        });
        u8::try_from(code).ok()
    };
    let codes = (0..coats[0].len()).map(code).collect::<Option<_>>()?;
    Some((table, codes))
}
