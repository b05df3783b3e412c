//! Dice, drawn as they look.

use super::{Page, Style, Text};
use crate::Sides;

const COLUMNS: usize = 10;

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
    /// Dice too many for the page's width are listed on a line instead.
    pub fn dice(&mut self, faces: &[u32], sides: Sides, style: Style) {
        if faces.len() * COLUMNS > self.width() + 1 {
            let listed: Vec<String> = faces.iter().map(|face| format!("[{face}]")).collect();
            return self.write(style.on(listed.join(" ")));
        }
        let inside = |face: u32, row: usize| match PIPS.get((face as usize).wrapping_sub(1)) {
            Some(pips) if sides.get() <= 6 => pips[row].into(),
            _ if row == 1 => format!("{face:^5}"),
            _ => " ".repeat(5),
        };
        self.say("┌───────┐ ".repeat(faces.len()));
        for row in 0..3 {
            let with = |line: Text, &face: &u32| line + "│ " + style.on(inside(face, row)) + " │ ";
            self.write(faces.iter().fold(Text::default(), with));
        }
        self.say("└───────┘ ".repeat(faces.len()));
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
        assert!(drawn(&[3, 20], 20).contains("|   3   | |  20   |"));
        assert_eq!(drawn(&[1, 2, 3, 4, 5], 6), "[1] [2] [3] [4] [5]\n");
    }
}
