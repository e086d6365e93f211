//! What the Skirmish's rules take for granted across cells and tables.

use super::{ABILITIES, BUFFS, FIGHTERS, FIGHTS, GEAR, SCHEMAS, Schema, Tables};
use anyhow::{Result, ensure};
use rimekit_build::res::Row;
use std::collections::HashSet;

/// The first rows of `fighters.csv` are the pack, in the order of joining.
const WOLVES: usize = 5;
/// Video memory has room for these figures only in a fight's first two places.
const GIANTS: [&str; 4] = ["tusk", "brood", "gullet", "hollow"];

fn is_wolf(fighter: &Row) -> bool {
    fighter.name("figure").ends_with("wolf")
}

fn is_giant(fighter: &Row) -> bool {
    GIANTS.contains(&fighter.name("figure").as_str())
}

/// Whether a row of `fighters.csv` may be a foe, in a place that has room for a giant or not.
pub fn fits(fighter: &Row, roomy: bool) -> Result<(), &'static str> {
    if is_wolf(fighter) {
        return Err("a wolf cannot be a foe");
    }
    if fighter.name("figure") == "cub" {
        return Err("the cub cannot be a foe");
    }
    let fits = roomy || !is_giant(fighter);
    fits.then_some(()).ok_or("a giant must be one of the first two foes of a fight")
}

pub fn all(tables: &Tables) -> Result<()> {
    for schema in SCHEMAS {
        let mut seen = HashSet::new();
        for row in tables.rows(schema) {
            require(seen.insert(row.name("name")), &row, "name", "another row has this name")?;
        }
    }
    for schema in SCHEMAS {
        tables.rows(schema).try_for_each(|each| row(schema, &each, tables))?;
    }
    if let Some(last) = tables.rows(&FIGHTERS).last() {
        let enough = tables.rows(&FIGHTERS).count() > WOLVES;
        require(enough, &last, "name", "the table needs five wolves, and then the foes")?;
    }
    if let Some(last) = tables.rows(&FIGHTS).last() {
        for place in ["ladder", "den"] {
            let found = tables.rows(&FIGHTS).any(|row| row.name("place") == place);
            require(found, &last, "place", &format!("no fight's place is {place}"))?;
        }
    }
    Ok(())
}

pub fn row(schema: &Schema, row: &Row, tables: &Tables) -> Result<()> {
    match schema.row {
        "Ability" => ability(row, tables),
        "Buff" => buff(row, tables),
        "Gear" => ["first", "second"].iter().try_for_each(|column| for_wolves(row, column, tables)),
        "Breed" => {
            let mut pack = tables.rows(&FIGHTERS).take(WOLVES);
            fighter(row, pack.any(|wolf| wolf.name("name") == row.name("name")), tables)
        }
        _ => fight(row, tables),
    }
}

fn fight(row: &Row, tables: &Tables) -> Result<()> {
    match row.name("goal").as_str() {
        "guard" => {
            let has_cub = tables.rows(&FIGHTERS).any(|fighter| fighter.name("figure") == "cub");
            require(has_cub, row, "goal", "no row of fighters.csv has the figure `cub`")
        }
        "caller" => {
            let first = row.text("foes").split('+').next().unwrap_or_default();
            let choices = first.trim().trim_start_matches(|letter: char| letter.is_ascii_digit());
            let calls = |name: &str| {
                let mut fighters = tables.rows(&FIGHTERS);
                let foe = fighters.find(|foe| foe.text("name").eq_ignore_ascii_case(name.trim()));
                let skill = |column| tables.linked(foe.as_ref()?, column, &ABILITIES);
                ["second", "third"]
                    .into_iter()
                    .filter_map(skill)
                    .any(|it| it.name("kind") == "call")
            };
            let cause = "the first foe is the caller, and needs an ability of the kind `call`";
            require(choices.split('/').all(calls), row, "foes", cause)
        }
        _ => Ok(()),
    }
}

fn require(holds: bool, row: &Row, column: &str, cause: &str) -> Result<()> {
    ensure!(holds, row.fault(column, cause));
    Ok(())
}

fn ability(row: &Row, tables: &Tables) -> Result<()> {
    let kind = row.name("kind");
    let aims: &[&str] = match kind.as_str() {
        "melee" => &["foe"],
        "area" => &["foes"],
        "shot" | "taunt" => &["foe", "foes"],
        "heal" | "shield" => &["friend", "friends", "self"],
        "summon" | "call" | "passive" => &["self"],
        _ => &["foe", "foes", "friend", "friends", "self"],
    };
    row.choice("aim", aims)?;
    let summons = !row.text("summons").is_empty();
    require(
        summons == (kind == "summon" || kind == "call"),
        row,
        "summons",
        "a summon or a call names one, and no other kind",
    )?;
    if let Some(summoned) = tables.linked(row, "summons", &FIGHTERS) {
        fits(&summoned, false).map_err(|cause| row.fault("summons", cause))?;
    }
    let buff = tables.linked(row, "buff", &BUFFS);
    let gives_summon = buff.is_some_and(|buff| buff.name("does") == "summon");
    require(!gives_summon, row, "buff", "a buff that summons can only be a foe's trait")?;
    let needs_buff = kind == "buff" || kind == "passive";
    require(buff.is_some() || !needs_buff, row, "buff", "this kind needs a buff")?;
    let Some(buff) = buff else { return Ok(()) };
    let lasts = buff.number("rounds", 0..=i32::MAX)? == 0;
    let cause = "a passive takes a buff of 0 rounds, and no other kind does";
    require(lasts == (kind == "passive"), row, "buff", cause)
}

fn buff(row: &Row, tables: &Tables) -> Result<()> {
    let summoned = tables.linked(row, "summons", &FIGHTERS);
    let summons = row.name("does") == "summon";
    require(summoned.is_some() == summons, row, "summons", "a summon names one, and no other")?;
    require(!summons || row.name("when") == "death", row, "when", "only a death summons")?;
    if let Some(summoned) = summoned {
        fits(&summoned, false).map_err(|cause| row.fault("summons", cause))?;
        let cause = "the one that it summons may not summon by its own death";
        require(!summons_by_death(&summoned, tables), row, "summons", cause)?;
    }
    for column in ["does", "to"] {
        let alike = row.text(column).is_empty() == row.text("when").is_empty();
        require(alike, row, column, "fill in all of when, does and to, or none")?;
    }
    let alone = row.name("when").starts_with("round") && row.name("to") == "other";
    require(!alone, row, "to", "there is no other at a round's start or end")
}

fn summons_by_death(fighter: &Row, tables: &Tables) -> bool {
    let buffs = ["trait", "fury"].map(|column| tables.linked(fighter, column, &BUFFS));
    buffs.iter().flatten().any(|buff| buff.name("does") == "summon")
}

fn fighter(row: &Row, in_pack: bool, tables: &Tables) -> Result<()> {
    let is_wolf = is_wolf(row);
    require(is_wolf == in_pack, row, "figure", "the first five rows are wolves, and no others")?;
    if let Some(attack) = tables.linked(row, "attack", &ABILITIES) {
        let plain = ["melee", "shot"].contains(&attack.name("kind").as_str())
            && attack.number("rest", 0..=i32::MAX)? == 0
            && attack.number("needs", 0..=i32::MAX)? == 0;
        require(plain, row, "attack", "it must be a melee or a shot, with no rest and no needs")?;
    }
    for worn in ["fang", "charm"] {
        let gear = tables.linked(row, worn, &GEAR);
        let cause = "wolves have gear, and foes have none";
        require(gear.is_some() == is_wolf, row, worn, cause)?;
        let fits = gear.is_none_or(|gear| gear.name("worn") == worn);
        require(fits, row, worn, &format!("this gear is not worn as a {worn}"))?;
    }
    let is_friend = is_wolf || row.name("figure") == "cub";
    let has_figure = is_friend || tables.lent.contains(&row.name("figure"));
    require(has_figure, row, "figure", "den/foes.csv has no foe of this name to lend its figure")?;
    require(!is_friend || !summons_by_death(row, tables), row, "trait", "only foes summon")?;
    if is_wolf {
        require(row.text("third").is_empty(), row, "third", "a wolf has only a second, its howl")?;
        for_wolves(row, "second", tables)?;
    }
    Ok(())
}

fn for_wolves(row: &Row, column: &str, tables: &Tables) -> Result<()> {
    let ability = tables.linked(row, column, &ABILITIES);
    let summons = ability.is_some_and(|ability| !ability.text("summons").is_empty());
    require(!summons, row, column, "only foes summon")
}
