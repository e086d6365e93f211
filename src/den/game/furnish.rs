//! Entering a room, and filling it as it was left.

use super::{Activity, Entrance, Game, Loot, Prize, WAKING};
use crate::den::{
    floor::{FLOORS, Family, Purpose},
    foes::{Traits, boss_of},
    items::Powers,
    pack::Marks,
    room::{Ground, Noises, Offer, Plan},
    space::{SQUARE, Side, Square, Vector},
    streams::Stream,
    winter::Winter,
};

/// On each floor.
const ITEM_PRICES: [u8; FLOORS as usize] = [6, 14, 22, 24, 27, 27];
/// What a shop's stands for supplies hold, in turn.
const SUPPLIES_FOR_SALE: [(Prize, u8); 3] = [(Prize::Heart, 4), (Prize::Key, 5), (Prize::Bomb, 4)];

impl Game {
    /// Notes what lies here, for the wolf's return and for the save.
    pub fn stow_loot(&mut self) {
        self.visits.0[self.here.index()].loot.clone_from(&self.loot);
    }

    /// Puts the wolves in a room: at the door that they came through, or in the middle.
    #[inline(never)]
    pub fn enter(&mut self, entrance: Entrance) {
        let Entrance { room, plot, through } = entrance;
        (self.here, self.entrance) = (room, entrance);
        self.arrivals = self.arrivals.wrapping_add(1);
        self.arena.clear(self.floor.room(room).shape);
        self.arena.dice = self.dice_for(Stream::Fight, room, 0);
        self.foes.fill(None);
        self.lanes.clear();
        self.shots.clear();
        self.bombs.clear();
        (self.evicted, self.fight_ticks, self.lingering, self.snare) = (0, 0, 0, None);
        (self.foe_count, self.prey, self.slowed, self.waking) = (0, None, 0, WAKING);
        self.loot.clone_from(&self.visits.0[room.index()].loot);
        (self.fled, self.unhurt) = (false, true);
        self.hang_doors();
        for door in &self.doors {
            self.visits.0[door.exit.to.index()].seen = true;
        }
        let back = through.map(Side::opposite);
        let door =
            self.doors.iter().find(|door| door.exit.plot == plot && Some(door.exit.side) == back);
        match door.zip(through) {
            Some((door, side)) => self.stand(door.square.beside(side), side),
            None => self.stand(Square::new(9, 6), Side::South),
        }
        let small = self.arena.shape.quarters().len() == 1;
        (self.activity, self.countdown) = (Activity::Furnishing, if small { 18 } else { 28 });
    }

    /// The second part of entering, a tick later, so that no part makes a long frame.
    #[inline(never)]
    pub(super) fn furnish(&mut self) {
        let plan = self.plan_of(self.here);
        self.arena.middle = self.arena.shape.place(plan.middle);
        self.lay_ground(plan);
    }

    /// The last part of entering, a tick later again.
    #[inline(never)]
    pub(super) fn populate(&mut self) {
        let plan = self.plan_of(self.here);
        let first_time = !core::mem::replace(&mut self.visit_mut().entered, true);
        if first_time {
            self.lay_offers(plan);
            let secrets = &mut self.pack.feats.secret_rooms;
            *secrets = secrets
                .saturating_add(u8::from(self.floor.room(self.here).purpose == Purpose::Secret));
        }
        if !self.visit().cleared {
            self.gather_foes(plan);
            self.visit_mut().cleared = self.foe_count == 0;
            if self.foe_count > 0 {
                self.arena.noises |= Noises::DOOR_SHUT;
            }
        }
        self.pack.marks.set(Marks::FIGHTING, self.fled && self.foe_count > 0);
        self.announce_room(first_time);
        self.set_doors();
    }

    fn gather_foes(&mut self, plan: &Plan) {
        // The master comes first, since the HUD looks for it there.
        if let Some(&(square, _)) = plan.offers.iter().find(|(_, offer)| *offer == Offer::Master) {
            self.call_master(plan, self.arena.shape.place(square).centre());
        }
        let (odds, mut dice) =
            (self.mix(self.here).champions.into(), self.dice_for(Stream::Champions, self.here, 0));
        let crowned = dice.below(plan.foes.len() as u16);
        for (nth, &(square, breed)) in (0..).zip(plan.foes) {
            let born = dice.chance(odds, 16);
            let made = !born && nth == crowned && self.pack.winter >= Winter::Crowned;
            // A supply from each of the winter's own would make the game easier.
            if let Some(foe) =
                self.spawn(breed, self.arena.shape.place(square).centre(), born || made)
                && made
            {
                foe.traits |= Traits::BARREN;
            }
        }
    }

    fn call_master(&mut self, plan: &Plan, at: Vector) {
        let floor = self.pack.floor;
        if self.purpose() == Purpose::Boss {
            // In a hall it starts as much nearer the door as the floor lets it, to be in the picture.
            let hall = self.arena.shape.family == Family::Hall;
            let step = (self.arena.quarry - at).side().times(SQUARE);
            let line =
                core::iter::successors(Some(at), |&place| self.arena.open_ground(place + step));
            let near = line.take_while(|place| !place.within(self.arena.quarry, 5 * SQUARE));
            let at = near.take(if hall { 9 } else { 1 }).last().unwrap_or(at);
            self.spawn(boss_of(self.pack.seed, floor), at, false);
        } else if let Some(elder) = plan.master.and_then(|breed| self.spawn(breed, at, true)) {
            elder.make_mini_boss(floor);
        }
    }

    #[inline(never)]
    fn lay_ground(&mut self, plan: &Plan) {
        let visit = &self.visits.0[self.here.index()];
        let mut dice = self.dice_for(Stream::Ground, self.here, 0);
        // One room in four has its marked rock, if the lot falls on a rock.
        let marked = usize::from(dice.below(plan.ground.len() as u16 * 4));
        let lit = visit.cleared || self.build.has(Powers::LIGHT);
        self.blue_fires.clear();
        for (index, &(square, ground)) in plan.ground.iter().enumerate() {
            let square = self.arena.shape.place(square);
            let mut ground = match ground {
                Ground::Rock | Ground::Boulder if index == marked => Ground::MarkedRock,
                Ground::Fire if dice.chance(self.pack.floor.into(), 32) => Ground::BlueFire,
                Ground::Stairs if visit.uses > 0 => Ground::Rubble,
                Ground::Stairs => {
                    self.arena.stairs = Some(square);
                    Ground::Stairs
                }
                Ground::Brazier if self.arena.braziers.push(square).is_err() || lit => {
                    Ground::LitBrazier
                }
                other => other,
            };
            if visit.is_ruined(index) {
                ground = ground.ruin().unwrap_or(ground);
            }
            if ground == Ground::BlueFire && self.blue_fires.push(square).is_err() {
                ground = Ground::Fire;
            }
            self.arena.grid.lay(square, ground);
        }
        self.arena.unlit = if lit { 0 } else { self.arena.braziers.len() as u8 };
        if visit.cleared && self.purpose() == Purpose::Boss {
            self.open_stairs();
        }
    }

    #[inline(never)]
    fn lay_offers(&mut self, plan: &Plan) {
        let mut dice = self.dice_for(Stream::Supplies, self.here, 0);
        let (mut items, mut wares) = (0, SUPPLIES_FOR_SALE.iter().cycle());
        let paired = self.purpose() == Purpose::Treasure && self.items_on_show(self.here) > 1;
        for &(square, offer) in plan.offers {
            let at = self.arena.shape.place(square).centre();
            let (prize, price) = match offer {
                Offer::Item | Offer::ItemForSale => {
                    items += 1;
                    let price = if offer == Offer::Item {
                        0
                    } else {
                        ITEM_PRICES[usize::from(self.pack.floor - 1)]
                    };
                    (self.item_of(self.here, items - 1).map_or(Prize::Heart, Prize::Item), price)
                }
                Offer::SupplyForSale => wares.next().copied().unwrap_or(SUPPLIES_FOR_SALE[0]),
                Offer::Supply => (Prize::supply(&mut dice, self.pack.floor), 0),
                Offer::Coin => (Prize::Coin, 0),
                Offer::Chest => (Prize::Chest, 0),
                Offer::Master => continue,
            };
            let paired = paired && offer == Offer::Item;
            self.add_loot(Loot { price, paired, ..Loot::new(prize, at) });
        }
    }

    /// The room's boss or mini-boss, which is always its first foe.
    pub fn master(&self) -> Option<&crate::den::foes::Foe> {
        self.foes[0].as_ref().filter(|foe| foe.is(Traits::BOSS.union(Traits::MINI_BOSS)))
    }
}
