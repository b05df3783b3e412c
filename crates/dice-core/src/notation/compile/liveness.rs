//! Liveness analysis: which registers still matter at each point of a program.

use std::collections::BTreeSet;

use super::Register;
use super::program::Program;

/// For each address, and for the end: the registers that may be read before they are next written.
/// Constants are left out.
pub(super) type LiveRegisters = Vec<Vec<Register>>;

/// The usual backward data-flow analysis, repeated until nothing changes.
pub(super) fn live_registers(program: &Program) -> LiveRegisters {
    let mut live = vec![BTreeSet::new(); program.instructions.len()];
    live.push([program.result].into_iter().chain(program.condition).collect());

    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for (address, instruction) in program.instructions.iter().enumerate().rev() {
            let mut live_before = BTreeSet::new();
            for successor in instruction.successors(address) {
                live_before.extend(&live[successor]);
            }
            live_before.retain(|register| !instruction.outputs().contains(register));
            live_before.extend(instruction.inputs());
            has_changed |= live_before != live[address];
            live[address] = live_before;
        }
    }

    let written: BTreeSet<Register> =
        program.instructions.iter().flat_map(|instruction| instruction.outputs()).collect();
    live.iter().map(|registers| registers.intersection(&written).copied().collect()).collect()
}
