//! Ants and creatures. Guards who were sent to a creature's site close in on it, and everyone else keeps clear.
//!
//! Nothing here tells ants to surround it. Those in front stand and bite, so those behind feel their way round.

use super::{DeedKind, FieldView, Pass, pond};
use crate::math::{Offset, U};
use crate::sim::subset::Subset;
use crate::{Angle, Ant, AntState, Creature, Errand, Length, Obstacle, ObstacleKind, Point};

/// From this far, an ant goes for a creature or starts to walk round it.
const NOTICE_RADIUS: i32 = 22 * U;

#[inline(always)]
fn living<'a>(view: &FieldView<'a>) -> impl Iterator<Item = &'a Creature> + use<'a> {
    view.creatures.iter().filter(|creature| creature.is_alive())
}

fn radius(view: &FieldView, creature: &Creature) -> i32 {
    view.consts.rules().of_creature(creature.kind).radius.bits()
}

/// The creature that this ant was sent against, once it is near.
#[inline(always)]
pub(super) fn quarry<'a>(view: &FieldView<'a>, ant: &Ant) -> Option<&'a Creature> {
    living(view).find(|creature| {
        ant.errand == Errand::GuardSite(creature.site)
            && ant.at.is_within(view.consts.distance(NOTICE_RADIUS), creature.at)
    })
}

/// The creature that a body here would overlap.
#[inline(always)]
pub(super) fn body_at<'a>(view: &FieldView<'a>, at: Point, own_radius: i32) -> Option<&'a Creature> {
    living(view).find(|creature| {
        at.is_within(view.consts.distance(NOTICE_RADIUS), creature.at)
            && at.is_within(radius(view, creature) + own_radius, creature.at)
    })
}

/// The direction of the creature that a step would go deeper into, if any.
#[inline(always)]
pub(super) fn blocker(view: &FieldView, at: Point, step: Offset, own_radius: i32) -> Option<Offset> {
    body_at(view, at + step, own_radius).map(|creature| at.to(creature.at)).filter(|toward| toward.dot(step) > 0)
}

/// Turns an ant that has other business out of a creature's reach.
#[inline(always)]
pub(super) fn keep_clear(ant: &mut Ant, view: &FieldView, aim: Point) {
    for creature in living(view) {
        if ant.at.is_within(view.consts.distance(NOTICE_RADIUS), creature.at)
            && ant.errand != Errand::GuardSite(creature.site)
        {
            let danger = radius(view, creature) + view.consts.rules().of_creature(creature.kind).reach.bits() + U;
            let disc = Obstacle { at: creature.at, radius: Length::from_bits(danger), kind: ObstacleKind::Water };
            pond::walk_round(ant, aim, &disc, 1);
        }
    }
}

impl Pass<'_> {
    /// The ants that are near enough to a creature to walk into it or to bite it.
    #[inline(always)]
    pub(super) fn near_creatures(&self) -> Subset {
        let (view, all) = (&self.view, Subset::first(self.ants.len()));
        living(view).fold(Subset::default(), |near, creature| {
            let range = radius(view, creature) + view.consts.longest_reach;
            match view.grid.may_reach(self.first_slot..self.first_slot + self.ants.len(), creature.at, range) {
                true => near | all.filter(|index| self.ants[index].at.is_within(range, creature.at)),
                false => near,
            }
        })
    }

    /// Those of these ants that have their quarry in reach.
    #[inline(always)]
    pub(super) fn hunters(&self, among: Subset) -> Subset {
        among.filter(|index| {
            let (view, ant) = (&self.view, &self.ants[index]);
            let body = view.consts.body(ant.breed());
            let is_in_reach = |it: &Creature| ant.at.is_within(radius(view, it) + body.radius + body.reach, it.at);
            ant.state == AntState::Directed && quarry(view, ant).is_some_and(is_in_reach)
        })
    }

    #[inline(never)]
    pub(super) fn maul(&mut self, hunters: Subset) {
        for index in hunters.iter() {
            let (view, ant) = (&self.view, &mut self.ants[index]);
            let Some(creature) = quarry(view, ant) else { continue };
            (ant.moved, ant.turn, ant.facing) = ([0; 2], Angle(0), Angle::of(ant.at.to(creature.at)));
            if ant.cooldown_ticks == 0 {
                ant.cooldown_ticks = view.consts.body(ant.breed()).row.bite_ticks as u8;
                self.deeds.push(view.deed(ant, self.first_slot + index, DeedKind::Maul { site: creature.site }));
            }
        }
    }
}
