//! A mod's files, as spreadsheets and Windows editors save them, compile to the same bytes.

use rimekit_build::res::Res;
use std::{collections::BTreeMap, ffi::OsString, fs};
use walkdir::WalkDir;

type Saver = fn(extension: &str, text: &str) -> Vec<u8>;

/// Compiles a mod that has every text file of `res/`, saved in some way.
fn compiled(save: Saver) -> BTreeMap<OsString, Vec<u8>> {
    let [modded, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let plain = Res::new("../../res", None).folders()[0].clone();
    for path in WalkDir::new(&plain)
        .into_iter()
        .filter_entry(|it| it.file_name() != "_released")
        .map(|entry| entry.unwrap().into_path())
    {
        if let Some(extension @ ("csv" | "txt" | "song" | "toml")) =
            path.extension().and_then(|it| it.to_str())
        {
            let copy = modded.path().join(path.strip_prefix(&plain).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, save(extension, &fs::read_to_string(&path).unwrap())).unwrap();
        }
    }
    fs::write(modded.path().join("name.txt"), save("txt", "Thaw\n")).unwrap();
    let res = Res::new("../../res", Some(modded.path().into()));
    rimefang_assets::compile(&res, out.path()).unwrap_or_else(|fault| panic!("{fault:#}"));
    rimefang_assets::outputs(out.path()).unwrap()
}

/// A table written again with another separator, a title, a header in capitals and empty rows.
fn from_spreadsheet(text: &str, separator: u8, decimal_mark: &str) -> String {
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    writer.write_record(["Our table, as of May", "", ""]).unwrap();
    for (line, row) in csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes())
        .records()
        .enumerate()
    {
        let cell = |cell: &str| match cell {
            _ if line == 0 => cell.to_uppercase(),
            "yes" => "TRUE".into(),
            "no" => "FALSE".into(),
            _ if cell.parse::<f64>().is_ok() => cell.replace('.', decimal_mark),
            _ => cell.into(),
        };
        writer.write_record(row.unwrap().iter().map(cell).chain([String::new()])).unwrap();
        writer.write_record(["", "", ""]).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn how_files_were_saved_makes_no_difference() {
    let european_excel_and_notepad: Saver = |extension, text| {
        let text = if extension == "csv" { from_spreadsheet(text, b';', ",") } else { text.into() };
        format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n")).into()
    };
    let unicode_text: Saver = |extension, text| {
        let text = if extension == "csv" {
            from_spreadsheet(text, b'\t', ".")
        } else {
            // The proofs name Run's patterns by their lines, so those must not move.
            let lead = if extension == "txt" && text.contains("\n[") { "" } else { "\n" };
            format!("{lead}{text}\n\n")
        };
        format!("\u{FEFF}{}", text.replace('\n', " \r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let clean = compiled(|_, text| text.into());
    for saver in [european_excel_and_notepad, unicode_text] {
        let saved = compiled(saver);
        let differing: Vec<_> =
            clean.keys().filter(|&name| saved.get(name) != clean.get(name)).collect();
        assert!(differing.is_empty(), "{differing:?} differ");
    }
}
