//! OpenCL.std's `printf`, and a shader's `DebugPrintf`.

use crate::ScalarKind;
use crate::decode::{Decoded, Decoder, Operand};
use crate::machine::{Context, Stopped, Value};
use crate::printf::{self, Printable};

/// The operands after the format, and whether each is of floats.
type Arguments = Vec<(Operand, bool)>;

/// Returns whether the format suits the arguments.
fn print(context: &mut Context, format: &[u8], arguments: &Arguments) -> Result<bool, Stopped> {
    let printable = |&(operand, is_float): &(Operand, bool)| {
        let components = operand.registers().map(|lane| context.decide(lane, "printed text")).collect();
        Printable { components, width: operand.width, is_float }
    };
    let arguments: Vec<_> = arguments.iter().map(printable).collect();
    let (mut text, mut stopped) = (Vec::new(), Ok(()));
    let mut string = |address| {
        let string = context.device.string(context.thread, Value::defined(address));
        string.map_err(|stop| stopped = Err(stop)).unwrap_or_default()
    };
    let formatted = printf::format(format, &arguments, &mut string, &mut text);
    stopped?;
    if let Err(problem) = &formatted {
        context.warn(&|| format!("printf's format {problem}"));
    }
    context.device.print(context.thread, &text).map(|()| formatted.is_ok())
}

impl Decoder<'_> {
    fn printed_arguments(&mut self) -> Decoded<Arguments> {
        let operands = 1..self.current.args.len();
        let argument =
            |at| Ok((self.arg(at)?, self.type_of(self.id(at)?)?.component().kind == ScalarKind::Float));
        operands.map(argument).collect()
    }

    pub fn printf(&mut self) -> Decoded {
        let (format, arguments) = (self.arg(0)?.first, self.printed_arguments()?);
        self.give(move |context| {
            let format = context.device.string(context.thread, context.get(format))?;
            Ok(if print(context, &format, &arguments)? { 0 } else { u64::MAX })
        })
    }

    /// Each is a message of its own, so it ends its line.
    pub fn debug_printf(&mut self) -> Decoded {
        let mut format: Vec<_> = self.definition(self.id(0)?)?.string_arg(0).bytes().collect();
        format.extend((!format.ends_with(b"\n")).then_some(b'\n'));
        self.device.memory.budget.spend(format.len() as u64)?;
        let arguments = self.printed_arguments()?;
        self.act(move |context| print(context, &format, &arguments).map(drop))
    }
}
