//! Faults in the Den's files name the file, the line and the cause.

/// The fault that a mod with this one file has.
fn fault(name: &str, text: &str) -> String {
    let compiled = crate::with_mod(name, text, super::compile);
    compiled.map_or_else(|fault| format!("{fault:#}"), |()| "none".to_owned())
}

#[test]
fn a_faulty_plan_is_refused() {
    let bare = ".................\n";
    for (heading, fourth_row, message) in [
        ("= Roots EASY", "....r............", "none"),
        ("= roots easy", "OOOOOOOO^OOOOOOOO", "a.txt:2: column 9: the door here cannot be reached"),
        ("= roots easy", "....!............", "a.txt:5: column 5: `!` is no sign"),
        ("= roots easy", ".r...............", "a.txt:5: column 2: a foe must be 3 steps"),
        ("= roots easy", "....", "a.txt:5: a plain room has 17 columns, and this row has 4"),
        ("= roots wide", "", "a.txt:1: a wide room has 9 rows, and this has 8"),
        ("= roots rime", "", "a.txt:1: `rime` is a second chapter"),
        ("= shop wide", "", "a.txt:1: no floor ever has a `shop` room that is `wide`"),
        ("= boss rat", "", "a.txt:1: only a boss's room names a boss"),
        ("= rots", "", "a.txt:1: `rots` is no chapter"),
        ("= rime", "....rehx.........", "a.txt:1: this room has 360 tiles of pictures"),
    ] {
        let plan = format!("{heading}\n{}{fourth_row}\n{}", bare.repeat(3), bare.repeat(5));
        let fault = fault("den/rooms/a.txt", &plan);
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn an_item_that_could_give_without_end_is_refused() {
    let header = "name,says,pool,wins,hearts,speed,damage,range,rate,power,event,effect,amount,chance,charge";
    for (row, message) in [
        ("Tick,Bites,shop,,,,,,,,kill,heal,1,10,", "none"),
        (
            "Tick,Bites,shop,,,,,,,,hurt,heal,1,,",
            "items.csv:2: column `effect`: `heal` at `hurt` could be had without end",
        ),
        ("Tick,Bites,shop,,,,,,,,use,heal,1,,", "items.csv:2: column `charge`"),
        ("Tick,Bites,shop,,,,,,,laser,,,,,", "items.csv:2: column `power`: `laser` is none of"),
    ] {
        let fault = fault("den/items.csv", &format!("{header}\n{row}\n"));
        assert!(fault.contains(message), "{fault}");
    }
}

fn own(name: &str) -> String {
    std::fs::read_to_string(format!("../../res/{name}")).unwrap()
}

#[test]
fn a_slip_in_a_foe_or_a_synergy_names_its_row_and_column() {
    for (file, right, wrong, message) in [
        (
            "foes",
            "scurry",
            "scury",
            "foes.csv:2: column `moves`: `scury` is none of scurry, patrol",
        ),
        ("foes", "scurry", "", "foes.csv:2: column `moves`"),
        ("foes", "rat,r", "ratt,r", "foes.csv:2: column `name`: there is no figure `figures/ratt"),
        ("foes", "beetle,e", "beetle,r", "foes.csv:3: column `sign`: another foe has this sign"),
        ("foes", ",,Slimelet", ",slime,Slimelet", "foes.csv:8: column `calls`: these foes would"),
        ("foes", "inhale", "sneeze", "foes.csv:30: column `attacks`: `sneeze` is none of"),
        (
            "foes",
            "curl,guard,,,fan7",
            "curl,guard,,,leap",
            "foes.csv:21: column `attacks`: `leap` is none of",
        ),
        ("wolves", "Grim", "Sleet", "wolves.csv:3: column `name`: this wolf has a row already"),
        ("wolves", "claw", "clow", "wolves.csv:3: column `power`: `clow` is none of"),
        ("synergies", "pierce + homing", "pierce + owl", "synergies.csv:2: column `needs`: `owl`"),
        (
            "synergies",
            "hit,blast",
            "hit,heal",
            "synergies.csv:16: column `effect`: `heal` at `hit`",
        ),
    ] {
        let file = format!("den/{file}.csv");
        let fault = fault(&file, &own(&file).replacen(right, wrong, 1));
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_new_foe_with_a_known_movement_takes_files_in_res_only() -> anyhow::Result<()> {
    let (modded, out) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let row = "fire imp,3,30,14,7,,2,,Fire imp,dart,,,,,\n";
    let table = own("den/foes.csv").replacen("bat,b", &format!("{row}bat,b"), 1);
    let bare = ".................\n";
    let plan = format!("= roots easy\n{}....3............\n{}", bare.repeat(3), bare.repeat(5));
    crate::put(modded.path(), "den/foes.csv", table)?;
    crate::put(modded.path(), "figures/fire-imp.toml", own("figures/moth.toml"))?;
    crate::put(modded.path(), "den/rooms/imps.txt", plan)?;
    crate::compile(
        &rimekit_build::res::Res::new("../../res", Some(modded.path().into())),
        out.path(),
    )?;
    let read = |name| std::fs::read_to_string(out.path().join(name));
    let foes = read("den_foes.rs")?;
    let nature = |title| foes.lines().find(|line| line.contains(title)).unwrap_or_default();
    assert!(
        nature("Fire imp").contains("Movement::Dart") && nature("Fire imp").contains("beast: 0,")
    );
    assert!(
        nature("title: \"Bat\"").contains("beast: 1,")
            && read("den_rooms.rs")?.contains("Breed::FireImp")
    );
    let figures = read("report.txt")?;
    let mut beasts = figures.lines().filter_map(|line| line.split_once(" beasts "));
    assert_eq!(
        [beasts.next(), beasts.next()].map(|line| line.map(|it| it.1)),
        [Some("fire-imp"), Some("bat")]
    );
    Ok(())
}
