//! Draws dice as boxes with pips or numbers.

use super::{Page, Style, Text};
use crate::Sides;

/// The width of a die with its border and the space after it.
const COLUMNS_PER_DIE: usize = 10;

/// The width of the pips or the number.
const FACE_COLUMNS: usize = 5;

/// The rows of each face of an ordinary die.
const PIPS: [[&str; 3]; 6] = [
    ["     ", "  ●  ", "     "],
    ["●    ", "     ", "    ●"],
    ["●    ", "  ●  ", "    ●"],
    ["●   ●", "     ", "●   ●"],
    ["●   ●", "  ●  ", "●   ●"],
    ["●   ●", "●   ●", "●   ●"],
];

impl Page {
    /// Draws dice five rows high: with pips, or with numbers if they have more than six sides.
    /// Dice that do not fit are listed on one line instead.
    pub fn dice(&mut self, faces: &[u32], sides: Sides, style: Style) {
        // The last die needs no space after it.
        let fits_page = faces.len() * COLUMNS_PER_DIE <= self.width() + 1;
        let numbers_fit = faces.iter().all(|face| face.to_string().len() <= FACE_COLUMNS);
        if !(fits_page && numbers_fit) {
            let listed: Vec<String> = faces.iter().map(|face| format!("[{face}]")).collect();
            return self.write(style.on(listed.join(" ")));
        }
        self.say("┌───────┐ ".repeat(faces.len()));
        for row in 0..3 {
            let mut line = Text::default();
            for &face in faces {
                line = line + "│ " + style.on(face_row(face, sides, row)) + " │ ";
            }
            self.write(line);
        }
        self.say("└───────┘ ".repeat(faces.len()));
    }
}

/// One of the three rows inside a die's border.
fn face_row(face: u32, sides: Sides, row: usize) -> String {
    match face {
        1..=6 if sides.get() <= 6 => PIPS[face as usize - 1][row].into(),
        _ if row == 1 => format!("{face:^FACE_COLUMNS$}"),
        _ => " ".repeat(FACE_COLUMNS),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::page::Charset;

    fn drawn(faces: &[u32], sides: u32) -> String {
        let mut page = Page::new(40, Charset::Ascii);
        page.dice(faces, Sides::new(sides).unwrap(), Style::You);
        page.text().into()
    }

    #[test]
    fn a_die_shows_as_many_pips_as_its_face() {
        assert_eq!(
            [1, 2, 3, 4, 5, 6].map(|n| drawn(&[n], 6).matches('o').count()),
            [1, 2, 3, 4, 5, 6]
        );
    }

    #[test]
    fn larger_dice_show_numbers_and_those_that_do_not_fit_are_listed() {
        assert_eq!(drawn(&[123_456], 1_000_000), "[123456]\n");
        assert!(drawn(&[3, 20], 20).contains("|   3   | |  20   |"));
        assert_eq!(drawn(&[1, 2, 3, 4, 5], 6), "[1] [2] [3] [4] [5]\n");
    }
}
