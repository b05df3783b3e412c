//! The rules of craps. Every game in this program, simulated or played, is decided here.

use dice_core::{Die, Roller};

/// One game of craps.
///
/// On the first roll 7 or 11 wins, and 2, 3 or 12 loses. Any other total is the *point*: the player
/// rolls on until the point comes again, which wins, or a 7, which loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrapsGame {
    state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    ComingOut,
    Point(u32),
    Won,
    Lost,
}

impl CrapsGame {
    /// Makes the first roll, which wins, loses or sets the point. Returns its total.
    pub fn come_out_roll(&mut self, roller: &mut dyn Roller) -> u32 {
        let total = Self::roll_die(roller) + Self::roll_die(roller);
        self.state = match total {
            7 | 11 => State::Won,
            2 | 3 | 12 => State::Lost,
            point => State::Point(point),
        };
        total
    }

    /// Rolls for the point: the point wins, a 7 loses, and any other total changes nothing.
    /// Call it only while the game is not finished.
    pub fn next_roll(&mut self, roller: &mut dyn Roller) {
        let total = Self::roll_die(roller) + Self::roll_die(roller);
        if self.state == State::Point(total) {
            self.state = State::Won;
        } else if total == 7 {
            self.state = State::Lost;
        }
    }

    /// Whether the game has been won or lost.
    pub fn finished(&self) -> bool {
        self.state == State::Won || self.state == State::Lost
    }

    /// Whether the player has won.
    pub fn get_game_won(&self) -> bool {
        self.state == State::Won
    }

    /// Rolls one six-sided die. Every face in the game comes from here.
    fn roll_die(roller: &mut dyn Roller) -> u32 {
        Die::default().roll(roller)
    }
}

#[cfg(test)]
mod tests {
    use dice_core::{Scripted, Sides};

    use super::*;

    /// Plays these totals, and returns whether they won; `None` if the game is not over.
    fn result_of(totals: &[u32]) -> Option<bool> {
        let faces: Vec<u32> =
            totals.iter().flat_map(|total| [total / 2, total - total / 2]).collect();
        let mut script = Scripted::new(Sides::SIX, faces).unwrap();
        let mut game = CrapsGame::default();
        assert_eq!(game.come_out_roll(&mut script), totals[0]);
        while script.can_roll(1) {
            assert!(!game.finished(), "{totals:?} ended early");
            game.next_roll(&mut script);
        }
        game.finished().then(|| game.get_game_won())
    }

    #[test]
    fn the_first_roll_wins_on_7_or_11_and_loses_on_2_3_or_12() {
        assert_eq!([7, 11].map(|total| result_of(&[total])), [Some(true); 2]);
        assert_eq!([2, 3, 12].map(|total| result_of(&[total])), [Some(false); 3]);
    }

    #[test]
    fn a_game_is_not_won_before_it_is_finished() {
        let mut game = CrapsGame::default();
        assert!(!game.finished() && !game.get_game_won());
        game.come_out_roll(&mut Scripted::new(Sides::SIX, [2, 2]).unwrap());
        assert!(!game.finished() && !game.get_game_won());
    }

    #[test]
    fn a_point_ends_only_on_itself_or_a_7() {
        for point in [4, 5, 6, 8, 9, 10] {
            assert_eq!(result_of(&[point]), None);
            assert_eq!(result_of(&[point, 11, 2, 3, 12, point]), Some(true));
            assert_eq!(result_of(&[point, 11, 2, 3, 12, 7]), Some(false));
            for other in (2..=12).filter(|&other| other != point && other != 7) {
                assert_eq!(
                    result_of(&[point, other, other]),
                    None,
                    "{other} on a point of {point}"
                );
            }
        }
    }
}
