//! Pearson's chi-square test: do these counts look like fair dice?

use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The result of comparing observed counts with expected ones.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Pearson's statistic.
    pub chi_square: f64,
    /// One less than the number of cells after pooling.
    pub degrees_of_freedom: u64,
    /// How often fair dice stray at least this far.
    pub p_value: f64,
}

impl Fit {
    /// Tests cells of `(observed, expected)` counts. Neighbours are pooled until each expects at
    /// least 5; `None` means that this left fewer than two, too few to tell anything.
    pub fn of(cells: impl IntoIterator<Item = (u64, f64)>) -> Option<Self> {
        let mut pooled: Vec<(f64, f64)> = Vec::new();
        let mut open = (0.0, 0.0);
        for (observed, expected) in cells {
            open = (open.0 + observed as f64, open.1 + expected);
            if open.1 >= 5.0 {
                pooled.push(std::mem::take(&mut open));
            }
        }
        let last = pooled.last_mut()?;
        *last = (last.0 + open.0, last.1 + open.1);

        let chi_square = pooled.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum();
        let degrees_of_freedom = pooled.len() as u64 - 1;
        let p_value = ChiSquared::new(degrees_of_freedom as f64).ok()?.sf(chi_square);
        Some(Self { chi_square, degrees_of_freedom, p_value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_a_worked_example() {
        let fit = Fit::of([5, 8, 9, 8, 10, 20].map(|count| (count, 10.0))).unwrap();
        assert_eq!(fit.degrees_of_freedom, 5);
        assert_eq!(format!("{:.1} {:.4}", fit.chi_square, fit.p_value), "13.4 0.0199");
    }

    #[test]
    fn thin_cells_are_pooled_and_none_is_lost() {
        let fit = Fit::of([(1, 2.0), (5, 4.0), (3, 6.0), (4, 1.0)]).unwrap();
        assert_eq!((fit.degrees_of_freedom, fit.chi_square, fit.p_value), (1, 0.0, 1.0));
    }

    #[test]
    fn too_few_rolls_give_no_verdict() {
        assert_eq!(Fit::of([(1, 0.5), (0, 0.5)]), None);
        assert_eq!(Fit::of([(9, 4.5), (0, 4.5)]), None);
    }
}
