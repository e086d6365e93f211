//! Breaks a fault's report into rows.

/// The rows of a text, each of `width` letters at most. A row ends at a new line, or else after a
/// space or a slash where it can, and within a number only if that is longer than a row.
pub fn rows(text: &[u8], width: usize) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n').flat_map(move |mut line| {
        core::iter::from_fn(move || {
            let row = line.split_off(..row_length(line, width))?;
            line = line.trim_ascii_start();
            (!row.is_empty()).then_some(row)
        })
    })
}

fn row_length(line: &[u8], width: usize) -> usize {
    if line.len() <= width {
        return line.len();
    }
    let between_words = |&end: &usize| line[end] == b' ' || line[end - 1] == b'/';
    let outside_number = |&end: &usize| !line[end - 1..=end].iter().all(u8::is_ascii_digit);
    // A row is half full at least, so that the longest report fits the screen.
    let ends = || (width / 2..=width).rev();
    ends().find(between_words).or_else(|| ends().find(outside_number)).unwrap_or(width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_is_broken_wherever_it_falls() {
        for (length, letters) in (0..80).flat_map(|length| ["x", "ab/"].map(|it| (length, it))) {
            let file = &letters.repeat(length)[..length];
            let text = format!("panic at {file}.rs:114\nthe len is 3 but the index is 4294967295");
            let rows: Vec<_> = rows(text.as_bytes(), 34).map(String::from_utf8_lossy).collect();
            assert!(rows.iter().all(|row| row.len() <= 34), "{rows:?}");
            for number in ["114", "4294967295"] {
                assert!(rows.iter().any(|row| row.contains(number)), "{rows:?}");
            }
            assert_eq!(rows.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }
}
