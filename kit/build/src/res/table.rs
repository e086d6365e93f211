//! CSV tables as spreadsheets save them: any usual separator, any letter case, titles, empty rows.

use anyhow::{Error, Result, anyhow, bail};
use csv::{ReaderBuilder, StringRecord, Trim};
use std::{fmt::Display, ops::RangeInclusive};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// The rows below a table's header.
#[derive(Debug)]
pub struct Table {
    pub(super) header: Vec<String>,
    pub(super) records: Vec<Record>,
}

#[derive(Debug)]
pub(super) struct Record {
    /// Its file and line.
    pub place: String,
    pub cells: StringRecord,
}

/// One row of a [`Table`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    pub(super) record: &'a Record,
}

/// A name without the differences that people do not mean: case, and space or hyphen for `_`.
pub(super) fn plain(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// The records that have anything in them, each with its line.
fn records(text: &str, separator: u8) -> Vec<(usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    let line_of = |record: &StringRecord| {
        // A record's position lies before the blank lines that were skipped to reach it.
        let (line, byte) = record.position().map_or((0, 0), |at| (at.line(), at.byte()));
        line as usize + text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count()
    };
    let all = builder.from_reader(text.as_bytes()).into_records().flatten();
    all.filter(|record| record.iter().any(|field| !field.is_empty()))
        .map(|record| (line_of(&record), record))
        .collect()
}

impl Table {
    /// The header is the row that names most of `columns`, under the separator that finds most.
    pub(crate) fn parse(file: &str, text: &str, columns: &[&str]) -> Result<Self> {
        let named = |record: &StringRecord| {
            columns
                .iter()
                .filter(|column| record.iter().any(|field| plain(field) == **column))
                .count()
        };
        let readings = SEPARATORS.map(|separator| records(text, separator));
        let starts = readings.iter().flat_map(|rows| (0..rows.len()).map(|start| &rows[start..]));
        let Some([(line, header), rows @ ..]) = starts.rev().max_by_key(|rows| named(&rows[0].1))
        else {
            bail!("{file}:1: the table is empty; it needs the columns {}", columns.join(", "));
        };
        let header: Vec<String> = header.iter().map(plain).collect();
        for column in columns {
            match header.iter().filter(|name| name == column).count() {
                0 => bail!("{file}:{line}: the header has no column `{column}`"),
                1 => {}
                _ => bail!("{file}:{line}: the header has the column `{column}` twice"),
            }
        }
        for (line, row) in rows {
            if row.iter().skip(header.len()).any(|field| !field.is_empty()) {
                bail!(
                    "{file}:{line}: more cells than the header has; quote a cell that holds a separator"
                );
            }
        }
        // An open quote takes all the rows below it into its cell.
        if let Some((line, last)) = rows.last()
            && last.iter().next_back().is_some_and(|cell| cell.contains('\n'))
            && !text.trim_end().ends_with('"')
        {
            bail!("{file}:{line}: a `\"` in this row is never closed");
        }
        let record = |(line, cells): &(usize, StringRecord)| Record {
            place: format!("{file}:{line}"),
            cells: cells.clone(),
        };
        Ok(Self { header, records: rows.iter().map(record).collect() })
    }

    /// Those that have anything in them, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.records.iter().map(|record| Row { table: self, record })
    }
}

impl<'a> Row<'a> {
    /// An error at a cell of this row.
    pub fn fault(&self, column: &str, cause: impl Display) -> Error {
        let advice = match self.text(column) {
            "" => " (the cell is empty)",
            garbled if garbled.contains(char::REPLACEMENT_CHARACTER) => "; save the table as UTF-8",
            _ => "",
        };
        // A line break or a tab in a cell would not show.
        let visible = |sign: char| match sign.is_control() {
            true => sign.escape_default().to_string(),
            false => sign.to_string(),
        };
        let cause: String = cause.to_string().chars().map(visible).collect();
        anyhow!("{}: column `{column}`: {cause}{advice}", self.record.place)
    }

    /// A cell as it was typed, trimmed.
    pub fn text(&self, column: &str) -> &'a str {
        let index = self.table.header.iter().position(|name| name == column);
        index.and_then(|index| self.record.cells.get(index)).unwrap_or_default()
    }

    /// A cell that names something: in lower case, with `_` for spaces and hyphens.
    pub fn name(&self, column: &str) -> String {
        plain(self.text(column))
    }

    /// The position among `choices` of the name in a cell.
    pub fn choice(&self, column: &str, choices: &[impl AsRef<str>]) -> Result<usize> {
        self.choice_in(column, self.text(column), choices)
    }

    /// Like `choice`, for a `part` of a cell that holds several names.
    pub fn choice_in(
        &self,
        column: &str,
        part: &str,
        choices: &[impl AsRef<str>],
    ) -> Result<usize> {
        let name = plain(part);
        choices.iter().position(|choice| plain(choice.as_ref()) == name).ok_or_else(|| {
            let known: Vec<_> = choices.iter().map(AsRef::as_ref).collect();
            self.fault(column, format!("`{}` is none of {}", part.trim(), known.join(", ")))
        })
    }

    /// A number, with a point or a comma before its fraction. An empty cell is 0.
    pub fn decimal(&self, column: &str, range: RangeInclusive<f64>) -> Result<f64> {
        self.decimal_in(column, self.text(column), range)
    }

    /// A whole number of hundredths, which a spreadsheet may have saved as `8%`.
    pub fn percent(&self, column: &str, range: RangeInclusive<i32>) -> Result<i32> {
        self.number_in(column, self.text(column).trim_end_matches('%').trim_end(), range)
    }

    fn decimal_in(&self, column: &str, text: &str, range: RangeInclusive<f64>) -> Result<f64> {
        let typed = super::plain_number(if text.is_empty() { "0" } else { text });
        if typed.split_once('.').is_some_and(|(whole, part)| {
            part.len() == 3 && whole.contains(|it| matches!(it, '1'..='9'))
        }) && typed.replace('.', "").parse().is_ok_and(|grouped| range.contains(&grouped))
        {
            return Err(self.fault(
                column,
                format!("`{text}` may be thousands or a fraction; write it plainly"),
            ));
        }
        match typed.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            Ok(number) => Err(self.fault(
                column,
                format!("{number} is outside {} to {}", range.start(), range.end()),
            )),
            Err(_) if text.ends_with('%') => Err(self
                .fault(column, format!("`{text}`: this is no percentage; write a plain number"))),
            Err(_) => Err(self.fault(column, format!("`{text}` is not a number"))),
        }
    }

    /// A whole number. An empty cell is 0.
    pub fn number(&self, column: &str, range: RangeInclusive<i32>) -> Result<i32> {
        self.number_in(column, self.text(column), range)
    }

    fn number_in(&self, column: &str, text: &str, range: RangeInclusive<i32>) -> Result<i32> {
        let number =
            self.decimal_in(column, text, f64::from(*range.start())..=f64::from(*range.end()))?;
        if number.fract() != 0.0 {
            return Err(
                self.fault(column, format!("`{}` is not a whole number", self.text(column)))
            );
        }
        Ok(number as i32)
    }

    /// Yes or no, as people and spreadsheets write it. An empty cell is no.
    pub fn flag(&self, column: &str) -> Result<bool> {
        match self.name(column).as_str() {
            "yes" | "y" | "true" | "x" | "1" => Ok(true),
            "no" | "n" | "false" | "_" | "0" | "" => Ok(false),
            _ => Err(self.fault(column, format!("`{}` is neither yes nor no", self.text(column)))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(i32, bool)>> {
        let table = Table::parse("t.csv", text, &["from_score", "pits"])?;
        table
            .rows()
            .map(|row| Ok((row.number("from_score", 0..=9999)?, row.flag("pits")?)))
            .collect()
    }

    #[test]
    fn tables_read_alike_however_they_were_saved() {
        for text in [
            "from_score,pits\n0,no\n5,yes\n",
            "sep=;\nfrom_score;pits;note\n\"0\";\"no\";\"a \"\"b\"\"\"\n5;yes;\"c\nd\"\n",
            "Stages, as of May\n\nFrom Score;PITS;;\n0,0;FALSE;;\n;;;\n5;TRUE;;",
            "pits\tnote\tfrom-score\n\t\"a, b\"\t0\n x \t\t 5.00 \n",
        ] {
            assert_eq!(read(text).unwrap(), [(0, false), (5, true)], "{text}");
        }
    }

    #[test]
    fn thousands_that_end_in_a_zero_are_not_read_as_tens() {
        let table = Table::parse("t.csv", "a;b\n10,000;0,500", &["a", "b"]).unwrap();
        let row = table.rows().next().unwrap();
        assert!(row.number("a", 0..=20_000).unwrap_err().to_string().contains("may be thousands"));
        assert_eq!(row.decimal("b", 0.0..=1000.0).unwrap(), 0.5);
    }

    #[test]
    fn faults_name_the_line_and_the_cause() {
        for (text, message) in [
            ("from_score,pit\n", "t.csv:1: the header has no column `pits`"),
            ("from_score,pits\n\n\nten,no", "t.csv:4: column `from_score`: `ten` is not a number"),
            (
                "from_score,pits\n\"1\n2\",no",
                "t.csv:2: column `from_score`: `1\\n2` is not a number",
            ),
            ("from_score,pits\n-1,no", "t.csv:2: column `from_score`: -1 is outside 0 to 9999"),
            ("from_score;pits\n1,000;no", "t.csv:2: column `from_score`: `1,000` may be thousands"),
            (
                "from_score,pits,note\n1,no,\"a\n2,no,b",
                "t.csv:2: a `\"` in this row is never closed",
            ),
            ("from_score,pits\n1,5,no", "t.csv:2: more cells than the header has"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
