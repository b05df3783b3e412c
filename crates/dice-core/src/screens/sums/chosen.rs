//! The dice that a run is about, with their exact odds unless those are too costly.

use std::fmt;
use std::sync::OnceLock;

use crate::exact::wait::LongWait;
use crate::exact::{Distribution, Event, Fraction};
use crate::notation::{Analysis, Expression, NotationError};
use crate::stats::NormalCurve;
use crate::term::{Console, Failure};
use crate::text::commas;

/// With more throws than this for one result, the user is warned that simulating is slow.
const SLOW_THROWS: f64 = 50_000.0;

/// A program's own dice, or one `--dice`. It displays as its name, or else as the expression that
/// was understood.
#[derive(Debug)]
pub struct ChosenDice {
    expression: Expression,
    odds: Solvability,
    /// Whether these are the assignment's dice, which the program rolls with its own code.
    is_own: bool,
    /// Fitted when it is first asked for.
    normal_curve: OnceLock<Option<NormalCurve>>,
    /// Likewise.
    long_wait: OnceLock<Option<LongWait>>,
}

/// Whether the exact odds could be worked out.
#[derive(Debug)]
enum Solvability {
    Solved(Box<Analysis>),
    /// The dice can only be simulated. Their loops and their condition may still have been solved.
    TooCostly {
        cause: String,
        /// A lower bound, if a loop could not be solved.
        expected_steps: f64,
        condition_chance: Option<Fraction>,
    },
}

impl Solvability {
    fn too_costly(expression: &Expression, cause: &str) -> Self {
        let takes_steps = expression.has_loop() || expression.has_condition();
        Self::TooCostly {
            cause: cause.to_owned(),
            expected_steps: if takes_steps { expression.expected_steps() } else { 1.0 },
            condition_chance: if takes_steps { expression.condition_chance() } else { None },
        }
    }
}

/// What one value of an expression is, which decides the words in headings and on axes.
#[derive(Clone, Copy, PartialEq)]
pub enum ResultKind {
    /// The face of one ordinary die.
    Face,
    /// The sum of several.
    Sum,
    /// A number of steps until something happens.
    Wait,
    /// Anything else.
    Other,
}

impl ResultKind {
    /// The word for one result.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Face => "face",
            Self::Sum => "sum",
            Self::Wait => "wait",
            Self::Other => "result",
        }
    }
}

impl ChosenDice {
    /// The dice of a program's assignment, such as `2d6`, with their exact odds.
    ///
    /// # Errors
    ///
    /// If `notation` is not a valid expression, or its exact odds are too costly.
    pub fn own(notation: &str) -> Result<Self, Failure> {
        let analysis = notation.parse::<Expression>()?.analyse()?;
        Ok(Self::analysed(analysis).into_own())
    }

    /// Reads an expression and works out its exact odds. If those are too costly, that is an error
    /// unless the dice `will_roll`.
    ///
    /// # Errors
    ///
    /// If `text` is not a valid expression.
    pub fn read(console: &Console, text: &str, will_roll: bool) -> Result<Self, Failure> {
        let expression: Expression = text.parse()?;
        let dice = console.with_progress(Expression::WORK_LIMIT, |report| {
            Self::analyse(expression, will_roll, report)
        });
        Ok(dice?)
    }

    /// As [`read`](Self::read), for a caller that shows its own progress.
    ///
    /// # Errors
    ///
    /// As for [`Expression::analyse`].
    pub fn analyse(
        expression: Expression,
        will_roll: bool,
        on_progress: &dyn Fn(u64),
    ) -> Result<Self, NotationError> {
        match expression.analyse_with_progress(on_progress) {
            Ok(analysis) => Ok(Self::analysed(analysis)),
            Err(error) if error.is_too_costly() && will_roll => {
                let odds = Solvability::too_costly(&expression, error.cause());
                Ok(Self::new(expression, odds))
            }
            Err(error) => Err(error),
        }
    }

    fn analysed(analysis: Analysis) -> Self {
        Self::new(analysis.expression().clone(), Solvability::Solved(Box::new(analysis)))
    }

    fn new(expression: Expression, odds: Solvability) -> Self {
        Self {
            expression,
            odds,
            is_own: false,
            normal_curve: OnceLock::new(),
            long_wait: OnceLock::new(),
        }
    }

    pub(super) fn into_own(self) -> Self {
        Self { is_own: true, ..self }
    }

    /// Whether the dice ask a yes-or-no question, like `d20+5 >= 15`.
    pub fn is_question(&self) -> bool {
        self.expression.is_question()
    }

    /// The expression with its exact odds, unless those are too costly.
    pub fn analysis(&self) -> Option<&Analysis> {
        match &self.odds {
            Solvability::Solved(analysis) => Some(analysis),
            Solvability::TooCostly { .. } => None,
        }
    }

    /// The exact chance of the event, unless that is too costly.
    pub fn chance(&self, event: &Event) -> Option<Fraction> {
        self.analysis()?.chance_of(event).or_else(|| self.long_wait()?.chance_of(event))
    }

    /// What a reader should be told about these dice: why they have no exact odds, if so.
    pub fn notes(&self) -> Vec<String> {
        match &self.odds {
            Solvability::Solved(_) => Vec::new(),
            Solvability::TooCostly { cause, .. } => {
                vec![format!("There are no exact odds, so {self} is only simulated. {cause}")]
            }
        }
    }

    /// The expression that was understood.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// The exact odds of every result, unless those are too costly.
    pub fn distribution(&self) -> Option<&Distribution> {
        self.analysis().map(Analysis::distribution)
    }

    /// The loop steps that one kept trial is expected to take, with those of rejected trials.
    pub(super) fn expected_steps(&self) -> f64 {
        match &self.odds {
            Solvability::Solved(analysis) => analysis.expected_steps(),
            Solvability::TooCostly { expected_steps, .. } => *expected_steps,
        }
    }

    /// The exact chance of the condition after `given`, if there is one and it is known.
    pub(super) fn condition_chance(&self) -> Option<Fraction> {
        match &self.odds {
            Solvability::Solved(analysis) => analysis.condition_chance(),
            Solvability::TooCostly { condition_chance, .. } => condition_chance.clone(),
        }
    }

    /// Whether these are the dice of the program's assignment.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// Where the last exact outcome begins, if it stands for "this or more".
    pub fn tail_from(&self) -> Option<i64> {
        self.analysis()?.tail_from()
    }

    /// The [normal curve](NormalCurve::of), if there are exact odds and this is not a question.
    pub fn normal_curve(&self) -> Option<&NormalCurve> {
        let odds = self.distribution().filter(|_| !self.is_question())?;
        self.normal_curve.get_or_init(|| NormalCurve::of(odds)).as_ref()
    }

    /// The chances of a wait that is too long for its distribution to list.
    pub(super) fn long_wait(&self) -> Option<&LongWait> {
        self.long_wait.get_or_init(|| LongWait::of(self.distribution()?)).as_ref()
    }

    /// How many equally likely rolls there are, if they are few enough to read. A loop or an
    /// explosion has no fixed set of rolls to count.
    pub fn total_ways(&self) -> Option<u32> {
        const MAX_READABLE: u32 = 10_000_000;
        let odds = self.distribution()?;
        let is_countable = !self.expression.has_loop() && odds.error_bound().is_none();
        u32::try_from(odds.total_ways()).ok().filter(|&total| is_countable && total <= MAX_READABLE)
    }

    /// What one value of the expression is.
    pub fn result_kind(&self) -> ResultKind {
        match self.expression.plain_dice().as_deref() {
            Some([_]) => ResultKind::Face,
            Some(_) => ResultKind::Sum,
            None if self.expression.is_wait() => ResultKind::Wait,
            None => ResultKind::Other,
        }
    }

    /// What to call one evaluation of the expression. With a loop or a condition it takes many rolls.
    pub fn trial_noun(&self) -> &'static str {
        if self.expression.has_loop() || self.expression.has_condition() { "trial" } else { "roll" }
    }

    /// Prints, on standard error, the notes that JSON and CSV have no line for, and a warning if
    /// simulating will be slow.
    pub(super) fn announce(&self, console: &mut Console, will_roll: bool) {
        if !console.prints_text() {
            for note in self.notes() {
                console.note(note);
            }
        }
        let attempts = self.condition_chance().map_or(1.0, |chance| 1.0 / chance.value());
        let throws = self.expression.faces_per_trial(attempts, self.expected_steps());
        // Far beyond this, the limit on steps refuses the run with a message of its own.
        let can_finish = throws < 1e18;
        if will_roll && throws > SLOW_THROWS && can_finish {
            let way_out = if self.analysis().is_some() { "; --exact skips it" } else { "" };
            console.note(format!(
                "Each {} takes about {} throws of a die, so simulating is slow{way_out}.",
                self.trial_noun(),
                commas(throws.round() as u64),
            ));
        }
    }
}

impl fmt::Display for ChosenDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.expression.title())
    }
}
