//! Call-outs in a crowd.

use crate::{host::Host, player::Player, skirmish::playthrough::ENTRY};
use rimefang::{
    shell::{Screen, Stage},
    skirmish::FightPhase,
    ui::panel::corner,
};
use rimekit::gfx::{Cell, Point, Spot};
use rimekit_harness::Setup;

/// The top left of each cell of words between the timeline and the panel.
fn words(host: &Host) -> Vec<Point> {
    let rows = (0..).zip(host.frame.window.rows()).take(21).skip(5);
    // A lesson is a strip from side to side.
    let rows = rows.filter(|(_, cells)| cells[0] == Cell::BLANK);
    let cells = rows.flat_map(|(row, cells)| {
        (0..).zip(cells).map(move |(column, &cell)| (Spot::new(column, row), cell))
    });
    cells.filter(|&(_, cell)| cell != Cell::BLANK).map(|(spot, _)| corner(spot)).collect()
}

#[test]
fn no_call_out_of_the_ladder_is_put_over_a_fighter() {
    let (mut host, mut player) = (Host::boot(&Setup::default()), Player::default());
    host.choose(ENTRY);
    let (mut shown, mut calls) = (Vec::new(), 0);
    while host.app.screen() != Screen::GameOver {
        host.step(player.buttons(&host.app));
        let is_new = std::mem::replace(&mut shown, words(&host)) != shown && !shown.is_empty();
        let Stage::Skirmish(skirmish) = host.app.stage() else { continue };
        let play = skirmish.play();
        if is_new && play.phase == FightPhase::Round {
            calls += 1;
            for actor in play.field.actors().iter().filter(|actor| actor.is_at_rest()) {
                let is_on_it = |at: &Point| {
                    (at.x + 4 - actor.at.x).abs() < 12
                        && (actor.at.y - actor.height() - 7..actor.at.y).contains(&at.y)
                };
                assert!(!shown.iter().any(is_on_it), "call-out {calls} covers a fighter");
            }
        }
    }
    assert!(calls > 100, "only {calls} call-outs found a place");
}
