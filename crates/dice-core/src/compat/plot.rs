//! Released names of graphs, runs and the craps screens.

use crate::term::{Plot, Style};

#[doc(hidden)]
impl Plot {
    #[deprecated(since = "1.1.0", note = "renamed to `styled`")]
    pub fn inked(self, style: Style) -> Self {
        self.styled(style)
    }
}
