//! Our addition to the table: the exact odds that the simulation should come close to.

use dice_core::simulate::Tally;

/// Five dice can land in 6^5 ways, all equally likely.
pub const TOTAL_WAYS: u64 = 7776;

/// In how many of the 7,776 ways five dice give each sum. Adding the dice one at a time, each way
/// to a sum leads on to six ways, one for each face.
pub fn ways_of_each_sum() -> Tally {
    // With no dice there is one way, and its sum is 0.
    let mut ways = Tally::default();
    ways.record(0, 1);
    for _ in 0..5 {
        let mut with_one_more_die = Tally::default();
        for (sum, ways_to_sum) in ways.iter() {
            for face in 1..=6 {
                with_one_more_die.record(sum + face, ways_to_sum);
            }
        }
        ways = with_one_more_die;
    }
    ways
}
