//! Compiles the Skirmish's tables: abilities, buffs, gear, fighters and fights.

mod checks;
mod column;
mod derived;
#[cfg(test)]
mod tests;

use crate::words::variant;
use anyhow::{Result, bail};
use column::Column::{self, *};
use rimekit_build::res::{Res, Row, Table};
use std::{fmt::Write, fs, path::Path};

/// A file of `res/skirmish/`, and the Rust that its rows become.
struct Schema {
    file: &'static str,
    /// The type of a row. The type that refers to one is this with `Id` after it.
    row: &'static str,
    columns: &'static [(&'static str, Column)],
    /// The fields that are worked out from those, or from further columns.
    derived: fn(&Row, &Tables) -> Result<String>,
}

const ROLE: Column = Variant("Role", "tank striker healer");
/// Those after the cub are the Den's foes of the same names.
const FIGURES: &str = "red_wolf ice_wolf white_wolf black_wolf grey_wolf cub imp slime spiderling toad bat puffcap \
     wraith urchin golem hound gullet brood tusk hollow rat beetle warden mole wisp moth weaver \
     hornet snapper hedgehog bones candle rockhopper yeti prism owl snowpuff";

static ABILITIES: Schema = Schema {
    file: "abilities",
    row: "Ability",
    derived: |_, _| Ok(String::new()),
    columns: &[
        ("name", Text(9)),
        ("kind", Variant("Kind", "melee shot area heal shield taunt buff summon call passive")),
        ("aim", Variant("Aim", "foe foes friend friends self")),
        ("stat", Variant("Stat", "strength wit agility")),
        ("power", Number(0, 60)),
        ("haste", Number(-20, 20)),
        ("rest", Number(0, 8)),
        ("needs", Number(0, 40)),
        ("buff", Optional(&Link(&BUFFS))),
        ("interrupts", Flag),
        ("drains", Flag),
        ("summons", Optional(&Link(&FIGHTERS))),
        (
            "icon",
            Variant(
                "Icon",
                "fang claw bash paw drop shard bolt storm heart shield horn howl eye stance",
            ),
        ),
        ("text", Text(24)),
    ],
};

static BUFFS: Schema = Schema {
    file: "buffs",
    row: "Buff",
    derived: derived::buff,
    columns: &[
        ("name", Text(12)),
        ("rounds", Number(0, 9)),
        ("speed", Number(-20, 20)),
        ("might", Number(-7, 8)),
        ("guard", Number(-8, 7)),
        ("dodge", Number(0, 32)),
        ("stuns", Flag),
        ("when", Optional(&Variant("Moment", "dodge hit hurt death round_start round_end"))),
        ("does", Optional(&Variant("Effect", "damage heal shield summon"))),
        ("to", Optional(&Variant("Reach", "self other friends foes"))),
        ("amount", Number(0, 99)),
        (
            "badge",
            Variant("Badge", "slow swift might weak mark stars blood poison heal guard thorns"),
        ),
        ("frontal", Flag),
        ("steady", Flag),
        ("summons", Optional(&Link(&FIGHTERS))),
    ],
};

static GEAR: Schema = Schema {
    file: "gear",
    row: "Gear",
    derived: derived::key,
    columns: &[
        ("name", Text(12)),
        ("role", ROLE),
        ("worn", Variant("Worn", "fang charm")),
        ("from", Number(0, 99)),
        ("health", Number(0, 99)),
        ("strength", Number(0, 9)),
        ("wit", Number(0, 9)),
        ("agility", Number(0, 9)),
        ("first", Link(&ABILITIES)),
        ("second", Link(&ABILITIES)),
    ],
};

static FIGHTERS: Schema = Schema {
    file: "fighters",
    row: "Breed",
    derived: derived::key,
    columns: &[
        ("name", Text(8)),
        ("role", ROLE),
        ("figure", Variant("Figure", FIGURES)),
        ("health", Number(1, 250)),
        ("strength", Number(0, 20)),
        ("wit", Number(0, 20)),
        ("agility", Number(0, 20)),
        ("speed", Number(1, 30)),
        ("slots", Number(1, 3)),
        ("attack", Link(&ABILITIES)),
        ("second", Optional(&Link(&ABILITIES))),
        ("third", Optional(&Link(&ABILITIES))),
        ("fang", Optional(&Link(&GEAR))),
        ("charm", Optional(&Link(&GEAR))),
        ("trait", Optional(&Link(&BUFFS))),
        ("fury", Optional(&Link(&BUFFS))),
        ("hunts", Variant("Prey", "any weakest healer")),
    ],
};

static FIGHTS: Schema = Schema {
    file: "fights",
    row: "Fight",
    derived: derived::fight,
    columns: &[
        ("name", Text(14)),
        ("place", Variant("Place", "ladder den")),
        ("wolves", Number(1, 5)),
        ("level", Number(0, 30)),
        ("foes", Foes),
        ("tip", Text(36)),
        ("goal", Or(&Variant("Goal", "kill last guard caller"), "Goal::Kill")),
    ],
};

static SCHEMAS: [&Schema; 5] = [&ABILITIES, &BUFFS, &GEAR, &FIGHTERS, &FIGHTS];
/// A row is referred to by one byte.
const MOST_ROWS: usize = 255;

/// Columns that a table may lack. Their cells are then empty.
const OPTIONAL: [(&str, &str); 5] = [
    ("buffs", "frontal"),
    ("buffs", "steady"),
    ("buffs", "summons"),
    ("fighters", "fury"),
    ("fights", "goal"),
];

struct Tables {
    /// In the order of `SCHEMAS`.
    read: Vec<Table>,
    /// The file and the name of each row that is left out.
    dropped: Vec<(&'static str, String)>,
    /// The figures that the Den has to lend. A mod may have taken some out.
    lent: Vec<String>,
}

impl Schema {
    fn path(&self) -> String {
        format!("skirmish/{}.csv", self.file)
    }

    fn rust(&self, row: &Row, tables: &Tables) -> Result<String> {
        let mut source = format!("    {} {{", self.row);
        for (name, column) in self.columns {
            write!(source, " r#{name}: {},", column.rust(row, name, tables)?)?;
        }
        Ok(format!("{source} {} }},", (self.derived)(row, tables)?))
    }
}

impl Tables {
    fn read(res: &Res) -> Result<Self> {
        let read = |schema: &&Schema| {
            let columns = schema.columns.iter().map(|(name, _)| *name);
            let needed = columns.filter(|&name| !OPTIONAL.contains(&(schema.file, name)));
            let table = res.table(&schema.path(), &Vec::from_iter(needed))?;
            if !(1..=MOST_ROWS).contains(&table.rows().len()) {
                let cause = format!("the table must have 1 to {MOST_ROWS} rows");
                bail!(res.fault(&schema.path(), 1, cause));
            }
            Ok(table)
        };
        let (foes, read) = (res.table("den/foes.csv", &["name"])?, SCHEMAS.iter().map(read));
        let names = foes.rows().map(|row| row.name("name"));
        let lent = names.filter(|name| FIGURES.split(' ').any(|figure| figure == name)).collect();
        Ok(Self { read: read.collect::<Result<_>>()?, dropped: Vec::new(), lent })
    }

    /// A mod may have removed or changed what a row that the game has gained since counts on. Such
    /// a row is left out, since the fault is not the mod's.
    fn drop_misfits(&mut self, res: &Res) -> Result<()> {
        let mut gained = Vec::new();
        for schema in SCHEMAS {
            let typed = res.is_from_mod(&schema.path()).then(|| res.text(&schema.path()));
            let typed = typed.transpose()?.unwrap_or_default().to_lowercase();
            let cells =
                Vec::from_iter(typed.split([',', ';', '\t', '|', '\n', '"']).map(str::trim));
            let released = res.released().table(&schema.path(), &["name"])?;
            let is_new = |row: &Row| {
                !cells.contains(&row.text("name").to_lowercase().as_str())
                    && released.rows().all(|old| old.name("name") != row.name("name"))
            };
            gained.extend(self.rows(schema).filter(is_new).map(|row| (schema, row.name("name"))));
        }
        let misfits = |tables: &Self, (schema, name): &(&Schema, String)| {
            tables.rows(schema).any(|row| {
                row.name("name") == *name
                    && (schema.rust(&row, tables).is_err()
                        || checks::row(schema, &row, tables).is_err())
            })
        };
        while let Some((schema, name)) = gained.iter().find(|row| misfits(self, row)) {
            self.dropped.push((schema.file, name.clone()));
        }
        Ok(())
    }

    fn rows(&self, schema: &Schema) -> impl Iterator<Item = Row<'_>> + Clone {
        let named = SCHEMAS.iter().zip(&self.read).filter(|(known, _)| known.file == schema.file);
        let is_kept = |row: &Row| {
            !self
                .dropped
                .iter()
                .any(|(file, name)| *file == schema.file && *name == row.name("name"))
        };
        Vec::from_iter(named.flat_map(|(_, table)| table.rows()).filter(is_kept)).into_iter()
    }

    fn names(&self, schema: &Schema) -> Vec<&str> {
        self.rows(schema).map(|row| row.text("name")).collect()
    }

    /// The row of another table that a cell names, if it names one.
    fn linked(&self, row: &Row, column: &str, schema: &Schema) -> Option<Row<'_>> {
        self.rows(schema).find(|other| other.name("name") == row.name(column))
    }
}

fn source(res: &Res) -> Result<String> {
    let mut tables = Tables::read(res)?;
    if res.is_modded() {
        tables.drop_misfits(res)?;
    }
    let mut source = String::new();
    for schema in SCHEMAS {
        let (name, count) = (schema.file.to_uppercase(), tables.rows(schema).count());
        writeln!(source, "pub static {name}: [{}; {count}] = [", schema.row)?;
        for row in tables.rows(schema) {
            writeln!(source, "{}", schema.rust(&row, &tables)?)?;
        }
        writeln!(source, "];")?;
    }
    checks::all(&tables)?;
    let pair = |name: &String| format!("(Figure::{0}, DenBreed::{0})", variant(name));
    let lent = Vec::from_iter(tables.lent.iter().map(pair)).join(", ");
    writeln!(source, "pub const LENT: &[(Figure, DenBreed)] = &[{lent}];")?;
    Ok(source)
}

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    Ok(fs::write(out.join("skirmish.rs"), source(res)?)?)
}
