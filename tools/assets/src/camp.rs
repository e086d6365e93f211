//! Compiles the camp's tables: deeds, the larder, guests, beasts, wolves, their talk and scores to beat.

use crate::{
    run::CHASES,
    words::{sentence, variant},
};
use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};
use std::{fs, path::Path};

const WOLVES: [&str; 5] = ["Sleet", "Grim", "Moss", "Vex", "Tor"];
const COATS: [&str; 5] = ["Dusk", "Ember", "Frost", "Gold", "Spring"];
const STARTS: [&str; 5] = ["dunes", "cavern", "glacier", "sea", "peak"];
const PREY: [&str; 8] = ["frog", "bee", "scarab", "bat", "penguin", "fish", "ram", "wisp"];
const GAMES: [&str; 5] = ["HUNT", "CLASSIC", "DEN", "VAULT", "SKIRMISH"];
/// What the modes report, with the place where each is done.
const FACTS: [(&str, &[&str]); 5] = [
    ("Hunt", &["scenery", "chain", "frenzies", "golden_meat"]),
    ("Den", &["boss_floor", "clean_bosses", "synergies", "secrets", "trials", "winter_won"]),
    ("Vault", &["vaults", "clean_vaults"]),
    ("Skirmish", &["fights", "clean_fights", "stretches", "objectives"]),
    ("Camp", &["finale"]),
];
/// What the saves hold anyway, likewise.
const TOTALS: [(&str, &[&str]); 4] = [
    ("Hunt", &["meat", "missions", "hunt_score"]),
    ("Classic", &["classic_score"]),
    ("Den", &["den_wins", "items", "marks"]),
    ("Camp", &["beasts", "bought"]),
];
/// The Heart's picture has this many pieces, which take the first numbers.
const SHARDS: i32 = 12;
/// Five marks for each must fit a set of 128.
const MOST_BOSSES: u8 = 25;
const MOST_GUESTS: usize = 10;
const MOST_SCORES: usize = 5;

/// The rows of one of the Den's tables, which a mod may have shortened.
struct DenTable {
    /// Those that are there, and then those of the plain game.
    known: Vec<String>,
    present: usize,
}

impl DenTable {
    fn read(res: &Res, file: &str) -> Result<Self> {
        let names = |res: &Res| -> Result<Vec<String>> {
            Ok(res.table(file, &["name"])?.rows().map(|row| row.name("name")).collect())
        };
        let own = names(res)?;
        Ok(Self { present: own.len(), known: [own, names(&res.plain())?].concat() })
    }

    /// The row that a cell names, unless a mod has taken it out.
    fn find(&self, row: &Row, column: &str) -> Result<Option<usize>> {
        Ok(Some(row.choice(column, &self.known)?).filter(|&index| index < self.present))
    }
}

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let (items, foes) =
        (DenTable::read(res, "den/items.csv")?, DenTable::read(res, "den/foes.csv")?);
    let (guest_names, guests) = guests(res, &items)?;
    let (gifts, deeds): (Vec<_>, _) = deeds(res, &items, &guest_names)?.into_iter().unzip();
    let statics = [
        ("DEEDS", "Deed", deeds),
        ("WARES", "Ware", wares(res, &items, &gifts)?),
        ("GUESTS", "Guest", guests),
        ("BEASTS", "Beast", beasts(res, &foes)?),
        ("WAYS", "[&str; 2]", ways(res)?),
        ("BOUNTIES", "(Fact, u16)", bounties(res)?),
        ("RIVALS", "Rival", rivals(res)?),
        ("REMARKS", "Remark", remarks(res)?),
    ];
    let source = statics.map(|(name, kind, rows)| {
        format!("pub static {name}: [{kind}; {}] = [\n{}\n];\n", rows.len(), rows.join(",\n"))
    });
    Ok(fs::write(out.join("camp.rs"), source.concat())?)
}

/// The bit by which saves and passwords know a row.
fn bit(row: &Row, most: i32, used: &mut Vec<i32>) -> Result<i32> {
    let number = row.number("number", 1..=most)?;
    ensure!(!used.contains(&number), row.fault("number", format!("{number} is used twice")));
    used.push(number);
    Ok(number - 1)
}

fn named<'a>(row: &Row, column: &str, names: &[&'a str]) -> Result<&'a str> {
    Ok(names[row.choice(column, names)?])
}

/// The `Prize` of a kind, or `None` for one that a mod has taken out.
fn prize(row: &Row, kind: &str, items: &DenTable, guests: &[String]) -> Result<Option<String>> {
    Ok(match kind {
        "shard" => Some("Shard".into()),
        "meat" => Some(format!("Meat({})", row.number("what", 1..=1000)?)),
        "wolf" => Some(format!("Wolf(Hero::{})", named(row, "what", &WOLVES[1..])?)),
        "coat" => Some(format!("Coat(Fur::{})", named(row, "what", &COATS)?)),
        "start" => Some(format!("Start({})", row.choice("what", &STARTS)? + 1)),
        "item" => items.find(row, "what")?.map(|index| format!("Item(ItemId({index}))")),
        "guest" => Some(format!("Guest({})", row.choice("what", guests)?)),
        _ => unreachable!("the callers list the kinds"),
    })
}

/// Every `Measure`: its name in the table, its Rust, and its place.
fn measures() -> Vec<(&'static str, String, &'static str)> {
    let each = |groups: &'static [(&str, &[&str])], wrap: fn(String) -> String| {
        groups.iter().flat_map(move |&(place, names)| {
            names.iter().map(move |&name| (name, wrap(variant(name)), place))
        })
    };
    each(&FACTS, |name| format!("Told(Fact::{name})"))
        .chain(each(&[("Hunt", &CHASES)], |name| format!("Escaped(Chase::{name})")))
        .chain(each(&TOTALS, |name| name))
        .collect()
}

/// A deed's bit and its prize.
type Gift = (i32, String);

fn deeds(res: &Res, items: &DenTable, guests: &[String]) -> Result<Vec<(Gift, String)>> {
    const FILE: &str = "camp/deeds.csv";
    let columns = ["number", "name", "hint", "measure", "goal", "wolf", "reward", "what"];
    let (table, measures, mut used) = (res.table(FILE, &columns)?, measures(), Vec::new());
    let names = Vec::from_iter(measures.iter().map(|measure| measure.0));
    let deed = |row: Row| {
        let (bit, (_, measure, place)) =
            (bit(&row, 128, &mut used)?, &measures[row.choice("measure", &names)?]);
        let kind = named(&row, "reward", &["shard", "meat", "wolf", "coat", "item", "guest"])?;
        ensure!(
            (kind == "shard") == (bit < SHARDS),
            row.fault("reward", format!("the numbers 1 to {SHARDS} are the shards, and no others"))
        );
        let hero = match row.text("wolf") {
            "" => "None".to_owned(),
            _ => format!("Some(Hero::{})", named(&row, "wolf", &WOLVES)?),
        };
        let has_hero = measure.starts_with("Told") && matches!(*place, "Hunt" | "Den");
        ensure!(
            has_hero || hero == "None",
            row.fault("wolf", "only what is done in one game of HUNT or the Den can need a wolf")
        );
        let prize = prize(&row, kind, items, guests)?.unwrap_or("Meat(100)".into());
        let rust = format!(
            "Deed {{ bit: {bit}, name: {:?}, hint: {:?}, measure: Measure::{measure}, goal: {}, \
             hero: {hero}, place: Place::{place}, prize: Prize::{prize} }}",
            sentence(&row, "name", 17)?,
            sentence(&row, "hint", if bit < SHARDS { 29 } else { 30 })?,
            row.number("goal", 1..=60000)?,
        );
        Ok(((bit, prize), rust))
    };
    let deeds = table.rows().map(deed).collect::<Result<Vec<_>>>()?;
    if let Some(missing) = (1..=SHARDS).find(|number| !used.contains(number)) {
        return Err(res.fault(FILE, 1, format!("the shard with the number {missing} is missing")));
    }
    ensure!(deeds.len() > SHARDS as usize, res.fault(FILE, 1, "it needs a deed beside the shards"));
    Ok(deeds)
}

fn wares(res: &Res, items: &DenTable, gifts: &[Gift]) -> Result<Vec<String>> {
    const FILE: &str = "camp/larder.csv";
    let (table, mut used, mut wares) =
        (res.table(FILE, &["number", "kind", "what", "price"])?, Vec::new(), Vec::new());
    for row in table.rows() {
        let (bit, price) = (bit(&row, 32, &mut used)?, row.number("price", 1..=9999)?);
        let prize = prize(&row, named(&row, "kind", &["item", "coat", "start"])?, items, &[])?;
        wares.extend(prize.map(|prize| {
            let gift = gifts.iter().find(|gift| gift.1 == prize).map(|gift| gift.0);
            format!("Ware {{ bit: {bit}, price: {price}, prize: Prize::{prize}, gift: {gift:?} }}")
        }));
    }
    ensure!(!wares.is_empty(), res.fault(FILE, 1, "the larder needs something to sell"));
    Ok(wares)
}

fn bounties(res: &Res) -> Result<Vec<String>> {
    let facts = FACTS.map(|(_, names)| names).concat();
    let bounty = |row: Row| {
        let fact = variant(named(&row, "measure", &facts)?);
        Ok(format!("(Fact::{fact}, {})", row.number("meat", 0..=1000)?))
    };
    res.table("camp/bounties.csv", &["measure", "meat"])?.rows().map(bounty).collect()
}

/// Their items' names, and their rows.
fn guests(res: &Res, items: &DenTable) -> Result<(Vec<String>, Vec<String>)> {
    let table = res.table("camp/guests.csv", &["item", "called", "x", "y", "roams"])?;
    let guest = |(nth, row): (usize, Row)| {
        ensure!(nth < MOST_GUESTS, row.fault("item", format!("at most {MOST_GUESTS} guests fit")));
        let rust = format!(
            "Guest {{ item: {:?}, called: {:?}, home: Point::new({}, {}), roams: {} }}",
            items.find(&row, "item")?,
            sentence(&row, "called", 14)?,
            row.number("x", 0..=640)?,
            row.number("y", 0..=160)?,
            row.number("roams", 0..=100)?,
        );
        Ok((row.name("item"), rust))
    };
    table.rows().enumerate().map(guest).collect()
}

fn beasts(res: &Res, foes: &DenTable) -> Result<Vec<String>> {
    const FILE: &str = "camp/beasts.csv";
    let (table, mut used, mut beasts) =
        (res.table(FILE, &["number", "kind", "name", "title", "says"])?, Vec::new(), Vec::new());
    let mut bosses = 0..MOST_BOSSES;
    for row in table.rows() {
        let bit = bit(&row, 128, &mut used)?;
        let title = || sentence(&row, "title", 14);
        let kind = named(&row, "kind", &["prey", "chase", "den", "boss"])?;
        let too_many = || row.fault("kind", format!("the book holds {MOST_BOSSES} bosses"));
        let boss = (kind == "boss").then(|| bosses.next().ok_or_else(too_many)).transpose()?;
        let kind = match kind {
            "prey" => Some(format!(
                "Prey(Prey::{}, {:?})",
                variant(named(&row, "name", &PREY)?),
                title()?
            )),
            "chase" => Some(format!(
                "Chaser(Chase::{}, {:?})",
                variant(named(&row, "name", &CHASES)?),
                title()?
            )),
            _ => foes.find(&row, "name")?.map(|index| format!("Foe(Breed::ALL[{index}])")),
        };
        let says = sentence(&row, "says", 36)?;
        beasts.extend(kind.map(|kind| {
            format!(
                "Beast {{ bit: {bit}, boss: {boss:?}, kind: BeastKind::{kind}, says: {says:?} }}"
            )
        }));
    }
    ensure!(!beasts.is_empty(), res.fault(FILE, 1, "the book needs a beast"));
    Ok(beasts)
}

/// A column of a table that has a row for each wolf.
fn for_each_wolf(res: &Res, file: &str, column: &str) -> Result<Vec<String>> {
    let mut lines = WOLVES.map(|_| None);
    for row in res.table(file, &["name", column])?.rows() {
        let earlier = lines[row.choice("name", &WOLVES)?].replace(sentence(&row, column, 30)?);
        ensure!(earlier.is_none(), row.fault("name", "this wolf has another row"));
    }
    let line = |(line, name): (Option<String>, &str)| {
        line.ok_or_else(|| res.fault(file, 1, format!("{name} has no row")))
    };
    lines.into_iter().zip(WOLVES).map(line).collect()
}

fn ways(res: &Res) -> Result<Vec<String>> {
    let (hunt, den) = (
        for_each_wolf(res, "camp/wolves.csv", "hunt")?,
        for_each_wolf(res, "den/wolves.csv", "says")?,
    );
    Ok(hunt.iter().zip(den).map(|(hunt, den)| format!("[{hunt:?}, {den:?}]")).collect())
}

/// Those of sleepers first, then by their shards, and last those on a game in the table's order.
fn remarks(res: &Res) -> Result<Vec<String>> {
    let facts = FACTS.map(|(_, names)| names).concat();
    let remark = |row: Row| {
        let is_on_a_game = !row.text("after").is_empty();
        let after = is_on_a_game.then(|| named(&row, "after", &facts)).transpose()?;
        let shards = match row.text("shards") {
            "" => is_on_a_game.then_some(0),
            _ => Some(row.number("shards", 0..=SHARDS)?),
        };
        let after = after.map_or("None".into(), |fact| format!("Some(Fact::{})", variant(fact)));
        let (wolf, says) = (named(&row, "wolf", &WOLVES)?, sentence(&row, "says", 36)?);
        let rust = format!(
            "Remark {{ hero: Hero::{wolf}, shards: {shards:?}, after: {after}, says: {says:?} }}"
        );
        Ok(((is_on_a_game, shards), rust))
    };
    let table = res.table("camp/talk.csv", &["wolf", "shards", "after", "says"])?;
    let mut remarks = table.rows().map(remark).collect::<Result<Vec<_>>>()?;
    remarks.sort_by_key(|remark| remark.0);
    Ok(remarks.into_iter().map(|remark| remark.1).collect())
}

/// The highest first.
fn rivals(res: &Res) -> Result<Vec<String>> {
    let mut rivals: Vec<(i32, &str, &str)> = Vec::new();
    for row in res.table("camp/records.csv", &["game", "wolf", "score"])?.rows() {
        let game = named(&row, "game", &GAMES)?;
        ensure!(
            rivals.iter().filter(|rival| rival.1 == game).count() < MOST_SCORES,
            row.fault("game", format!("a game has at most {MOST_SCORES} scores to beat"))
        );
        rivals.push((row.number("score", 1..=60000)?, game, named(&row, "wolf", &WOLVES)?));
    }
    rivals.sort_by_key(|rival| -rival.0);
    let rust = |(score, game, wolf): (i32, &str, &str)| {
        let place = variant(&game.to_lowercase());
        format!("Rival {{ place: Place::{place}, hero: Hero::{wolf}, score: {score} }}")
    };
    Ok(rivals.into_iter().map(rust).collect())
}

#[cfg(test)]
mod tests {
    use crate::with_mod;

    fn changed(file: &str, from: &str, to: &str) -> anyhow::Result<()> {
        let text = std::fs::read_to_string(format!("../../res/{file}"))?;
        assert!(text.contains(from), "{file} has no `{from}`");
        with_mod(file, text.replacen(from, to, 1), super::compile)
    }

    #[test]
    fn a_slip_names_its_file_line_and_column() {
        for (file, from, to, fault) in [
            ("camp/deeds.csv", "14,Light", "13,Light", "deeds.csv:3: column `number`"),
            ("camp/deeds.csv", "meat,20,", "meet,20,", "deeds.csv:2: column `measure`"),
            ("camp/deeds.csv", "meat,20,", "meat,20,Vex", "deeds.csv:2: column `wolf`"),
            ("camp/deeds.csv", "meat,100", "shard,", "deeds.csv:2: column `reward`"),
            ("camp/larder.csv", "1,item,", "1,item,No ", "larder.csv:2: column `what`"),
            ("camp/wolves.csv", "Grim,", "Sleet,", "wolves.csv:3: column `name`"),
        ] {
            let error = format!("{:#}", changed(file, from, to).unwrap_err());
            assert!(error.contains(fault), "{error}");
        }
    }

    #[test]
    fn a_mod_may_take_out_an_item_or_a_foe_that_the_camp_names() {
        changed("den/items.csv", "Robin,", "Wren,").unwrap();
        changed("den/foes.csv", "\nrat,", "\nmouse,").unwrap();
    }
}
