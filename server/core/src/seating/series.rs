//! The score across rematches.

use antfront_format::protocol::{Holder, Seat};
use antfront_sim::TeamId;

/// Each who played in the last match, with their wins. It stands while the same people and bots have the seats.
#[derive(Clone, Debug, Default)]
pub(crate) struct Series(Vec<(Holder, u16)>);

impl Series {
    /// For each seat. Empty if these are not the ones who played.
    pub(crate) fn wins(&self, seats: &[Seat]) -> Vec<u16> {
        let mut unseated = self.0.clone();
        let take = |seat: &Seat| Some(unseated.remove(unseated.iter().position(|(it, _)| *it == seat.holder)?).1);
        let wins: Option<Vec<u16>> = seats.iter().map(take).collect();
        wins.filter(|_| unseated.is_empty()).unwrap_or_default()
    }

    pub(crate) fn count(&mut self, seats: &[Seat], winner: TeamId) {
        let before = self.wins(seats).into_iter().chain(std::iter::repeat(0));
        let after = |(seat, wins): (&Seat, u16)| (seat.holder, wins.saturating_add((seat.team == winner).into()));
        self.0 = seats.iter().zip(before).map(after).collect();
    }
}

#[cfg(test)]
mod tests {
    use antfront_format::protocol::MemberId;

    use super::*;

    #[test]
    fn the_score_follows_people_to_other_seats_and_starts_again_with_a_newcomer() {
        let seats = |members: [u64; 2]| {
            [0, 1].map(|seat| Seat { team: TeamId(seat as u8 + 1), holder: Holder::Person(MemberId(members[seat])) })
        };
        let mut series = Series::default();
        assert!(series.wins(&seats([7, 8])).is_empty());
        series.count(&seats([7, 8]), TeamId(1));
        series.count(&seats([8, 7]), TeamId(2));
        assert_eq!(series.wins(&seats([7, 8])), [2, 0]);
        assert!(series.wins(&seats([7, 9])).is_empty());
        series.count(&seats([7, 9]), TeamId(2));
        assert_eq!(series.wins(&seats([7, 9])), [0, 1]);
    }
}
