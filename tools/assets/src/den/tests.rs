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
        ("= rots", "", "a.txt:1: `rots` is no chapter"),
        ("= rime", "....rehbt........", "a.txt:1: this room has 5 kinds of foe"),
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
