//! Compiles the Skirmish's tables: abilities, buffs, gear, fighters and fights.

mod checks;
mod column;
#[cfg(test)]
mod tests;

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
}

const ROLE: Column = Variant("Role", "tank striker healer");
const FIGURE: Column = Variant(
    "Figure",
    "red_wolf ice_wolf white_wolf black_wolf grey_wolf imp slime spiderling toad bat puffcap \
     wraith urchin golem hound gullet brood tusk hollow",
);

static ABILITIES: Schema = Schema {
    file: "abilities",
    row: "Ability",
    columns: &[
        ("name", Text(9)),
        ("kind", Variant("Kind", "melee shot area heal shield taunt buff summon passive")),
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
    columns: &[
        ("name", Text(12)),
        ("rounds", Number(0, 9)),
        ("speed", Number(-20, 20)),
        ("might", Number(-7, 8)),
        ("guard", Number(-8, 7)),
        ("dodge", Number(0, 32)),
        ("stuns", Flag),
        ("when", Optional(&Variant("Moment", "dodge hit hurt death round_start round_end"))),
        ("does", Optional(&Variant("Effect", "damage heal shield"))),
        ("to", Optional(&Variant("Reach", "self other friends foes"))),
        ("amount", Number(0, 99)),
        (
            "badge",
            Variant("Badge", "slow swift might weak mark stars blood poison heal guard thorns"),
        ),
    ],
};

static GEAR: Schema = Schema {
    file: "gear",
    row: "Gear",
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
    columns: &[
        ("name", Text(8)),
        ("role", ROLE),
        ("figure", FIGURE),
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
        ("hunts", Variant("Prey", "any weakest healer")),
    ],
};

static FIGHTS: Schema = Schema {
    file: "fights",
    row: "Fight",
    columns: &[
        ("name", Text(14)),
        ("place", Variant("Place", "ladder den")),
        ("wolves", Number(1, 5)),
        ("level", Number(0, 20)),
        ("foes", Foes),
        ("tip", Text(36)),
    ],
};

static SCHEMAS: [&Schema; 5] = [&ABILITIES, &BUFFS, &GEAR, &FIGHTERS, &FIGHTS];
/// A row is referred to by one byte.
const MOST_ROWS: usize = 255;

/// The five tables as read, in the order of `SCHEMAS`.
struct Tables(Vec<Table>);

impl Tables {
    fn read(res: &Res) -> Result<Self> {
        let read = |schema: &&Schema| {
            let columns: Vec<_> = schema.columns.iter().map(|(name, _)| *name).collect();
            let file = format!("skirmish/{}.csv", schema.file);
            let table = res.table(&file, &columns)?;
            if !(1..=MOST_ROWS).contains(&table.rows().len()) {
                bail!(res.fault(&file, 1, format!("the table must have 1 to {MOST_ROWS} rows")));
            }
            Ok(table)
        };
        SCHEMAS.iter().map(read).collect::<Result<_>>().map(Self)
    }

    fn rows(&self, schema: &Schema) -> impl Iterator<Item = Row<'_>> + Clone {
        let named = SCHEMAS.iter().zip(&self.0).filter(|(known, _)| known.file == schema.file);
        named.flat_map(|(_, table)| table.rows()).collect::<Vec<_>>().into_iter()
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
    let tables = Tables::read(res)?;
    let mut source = String::new();
    for schema in SCHEMAS {
        let (name, count) = (schema.file.to_uppercase(), tables.rows(schema).count());
        writeln!(source, "pub static {name}: [{}; {count}] = [", schema.row)?;
        for row in tables.rows(schema) {
            write!(source, "    {} {{", schema.row)?;
            for (name, column) in schema.columns {
                write!(source, " r#{name}: {},", column.rust(&row, name, &tables)?)?;
            }
            writeln!(source, " }},")?;
        }
        writeln!(source, "];")?;
    }
    checks::all(&tables)?;
    Ok(source)
}

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    Ok(fs::write(out.join("skirmish.rs"), source(res)?)?)
}
