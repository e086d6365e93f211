//! Tells the save of a mod from those of the plain game and of other mods.

use anyhow::{Result, ensure};
use rimekit_build::res::Res;
use std::{fs, path::Path};

const NAME_FILE: &str = "name.txt";
const ITEMS_FILE: &str = "den/items.csv";
/// What a save has room for.
const LONGEST_NAME: usize = 32;
/// Folder names that many mods would share.
const COMMON_NAMES: [&str; 5] = ["res", "mod", "resources", "assets", "data"];

/// Writes `identity.rs`: the mod's name, and the rows by which a save of format 1 knew its items.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let (mut name, mut items) = (None, None);
    if res.is_modded() {
        name = Some(name_of(res)?);
        let own = Res::new(&res.folders()[0], None);
        if own.path(ITEMS_FILE).exists() {
            let table = own.table(ITEMS_FILE, &["name"])?;
            let names = table.rows().map(|row| format!("Name::of({:?})", row.text("name")));
            items = Some(format!("Some(&[{}])", names.collect::<Vec<_>>().join(", ")));
        }
    }
    let code = format!(
        "pub const MOD_NAME: Option<&str> = {name:?};\n\
         pub const MOD_ITEMS: Option<&[Name]> = {};\n",
        items.as_deref().unwrap_or("None")
    );
    Ok(fs::write(out.join("identity.rs"), code)?)
}

/// The first line of `name.txt`, or else the name of the mod's folder. No edit of its content
/// changes either, so a mod keeps its save.
fn name_of(res: &Res) -> Result<String> {
    if res.path(NAME_FILE).exists() {
        let text = res.text(NAME_FILE)?;
        let (line, name) =
            text.lines().enumerate().find(|(_, line)| !line.trim().is_empty()).unwrap_or_default();
        let name = in_ascii(name.trim());
        ensure!(
            (1..=LONGEST_NAME).contains(&name.len()),
            res.fault(NAME_FILE, line + 1, format!("a name has 1 to {LONGEST_NAME} letters"))
        );
        return Ok(name);
    }
    let folder = fs::canonicalize(&res.folders()[0])?;
    let mut name = String::new();
    for part in folder.iter().rev().map(|part| in_ascii(&part.to_string_lossy())) {
        name = format!("{part} {name}").trim().to_owned();
        if !COMMON_NAMES.contains(&part.to_lowercase().as_str()) {
            break;
        }
    }
    if name.len() > LONGEST_NAME {
        name = format!("{} {:08X}", &name[..LONGEST_NAME - 9], crc32fast::hash(name.as_bytes()));
    }
    Ok(name)
}

/// In capitals. A letter that the font lacks is given by its number, so that names stay apart.
fn in_ascii(name: &str) -> String {
    let shown = |letter: char| match letter {
        ' '..='z' => letter.to_ascii_uppercase().to_string(),
        _ => format!("{:X}", u32::from(letter)),
    };
    name.chars().map(shown).collect()
}

#[test]
fn a_mod_is_known_by_its_folder_or_its_own_name_whatever_it_holds() -> Result<()> {
    let root = tempfile::tempdir()?;
    let name_with = |folder: &str, file: &str, content: &str| {
        let folder = root.path().join(folder);
        crate::put(&folder, file, content)?;
        name_of(&Res::new("../../res", Some(folder)))
    };
    assert_eq!(name_with("Thaw", "run/director.csv", "a")?, "THAW");
    assert_eq!(name_with("Thaw", "run/director.csv", "b")?, "THAW");
    assert_eq!(name_with("frost/res", "run/director.csv", "b")?, "FROST RES");
    assert_eq!(name_with("v2", "name.txt", "\u{FEFF}\r\n Thaw \r\nBy me")?, "THAW");
    let long = |end: &str| name_with(&format!("{}{end}", "x".repeat(40)), "a.txt", "");
    assert_ne!(long("1")?, long("2")?);
    let fault = name_with("v3", "name.txt", "").unwrap_err().to_string();
    assert!(fault.ends_with("name.txt:1: a name has 1 to 32 letters"), "{fault}");
    Ok(())
}
