//! Groups the phis and selects that feed each other, and finds what each group chooses among.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use spvlab_graph::{Components, Graph};
use spvlab_llvm::ir::{Body, GlobalId, InstId, Module, Opcode, TypeId, Value};

use crate::Target;
use crate::passes::shader::pointers::Addresses;
use crate::passes::shader::pointers::address::Address;
use crate::passes::shader::pointers::offset::gcd;
use crate::passes::shader::resources::{Binding, Resource, as_element_pointer};
use crate::queries::is_undefined;

/// The integers that stand for a chosen pointer; `None` where there is no choice.
pub type Coordinates = [Option<Value>; 4];
/// The position of the alternative.
pub const SELECTOR: usize = 0;
/// The index into an array of descriptors.
pub const DESCRIPTOR: usize = 1;
/// The index that `getpointer` takes.
pub const ELEMENT: usize = 2;
/// The distance from the alternative's start, in strides.
pub const STEPS: usize = 3;

/// What a pointer or handle comes from, apart from its coordinates.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    /// A variable, a global, a parameter or null.
    Value(Value),
    Handle(Binding),
    Element(Binding),
    Field(Binding, u64),
}

impl Source {
    fn of(module: &Module, body: &Body, base: Value) -> Option<Self> {
        let Value::Inst(inst) = base else { return Some(Self::Value(base)) };
        if matches!(body[inst].op, Opcode::Alloca { .. }) {
            return Some(Self::Value(base));
        }
        let Some((handle, index)) = as_element_pointer(module, body, base) else {
            return Binding::of(module, body, base).map(|(binding, _)| Self::Handle(binding));
        };
        let (binding, _) = Binding::of(module, body, handle)?;
        match Resource::of(module, binding.handle_type)? {
            Resource::Buffer { content, .. }
                if matches!(module.types[content], spvlab_llvm::ir::Type::Struct { .. }) =>
            {
                Some(Self::Field(binding, module.as_int(index)?))
            }
            _ => Some(Self::Element(binding)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Alternative {
    /// One of the values with this source.
    pub sample: Value,
    pub start: i64,
    pub chooses_element: bool,
}

#[derive(Default)]
pub struct Web {
    alternatives: IndexMap<(Source, i64), Value, FxBuildHasher>,
    /// What divides every distance from an alternative's start; 0 if there is none.
    pub stride: u64,
    has_unknown: bool,
}

impl Web {
    pub fn alternatives(&self) -> impl Iterator<Item = Alternative> {
        (self.alternatives.iter()).map(|(&(source, start), &sample)| Alternative {
            sample,
            start,
            chooses_element: matches!(source, Source::Element(_)),
        })
    }

    pub fn position_of(&self, module: &Module, body: &Body, address: &Address) -> Option<usize> {
        self.alternatives.get_index_of(&(Source::of(module, body, address.base)?, address.offset.constant))
    }

    /// Which coordinates vary.
    pub fn needs(&self) -> [bool; 4] {
        let sources = || self.alternatives.keys().map(|&(source, _)| source);
        let is_array = |source| match source {
            Source::Handle(binding) | Source::Element(binding) | Source::Field(binding, _) => {
                binding.is_array()
            }
            Source::Value(_) => false,
        };
        let has_element = sources().any(|source| matches!(source, Source::Element(_)));
        [self.alternatives.len() > 1, sources().any(is_array), has_element, self.stride != 0]
    }
}

#[derive(Default)]
pub struct Webs {
    /// Each choice's web.
    choices: IndexMap<InstId, usize, FxBuildHasher>,
    webs: Vec<Web>,
}

impl Webs {
    pub fn find(
        module: &Module,
        target: &Target,
        function: GlobalId,
        is_chosen: fn(&Module, TypeId) -> bool,
        addresses: &mut Addresses,
    ) -> Self {
        let Some(body) = module.function(function).map(|function| &function.body) else {
            return Self::default();
        };
        let is_choice = |&inst: &InstId| {
            matches!(body[inst].op, Opcode::Phi | Opcode::Select) && is_chosen(module, body[inst].ty)
        };
        let mut choices: IndexMap<_, _, _> =
            body.inst_ids().filter(is_choice).map(|choice| (choice, 0)).collect();
        if choices.is_empty() {
            return Self::default();
        }
        let (mut links, mut inputs) = (Vec::new(), Vec::new());
        for (position, &choice) in choices.keys().enumerate() {
            let is_input = |&&value: &&Value| body.type_of(value, &module.constants) == body[choice].ty;
            for &value in body.operands(choice).iter().filter(is_input) {
                let address = addresses.of(module, body, target, value);
                let earlier = super::as_inst(address.base).and_then(|base| choices.get_index_of(&base));
                let (here, there) = (position as u32, earlier.unwrap_or(position) as u32);
                links.extend([(here, there), (there, here)]);
                inputs.push((here, address, earlier.is_some()));
            }
        }
        let components = Components::new(&Graph::from_edges(choices.len(), &links));
        let mut webs: Vec<Web> = (0..components.count()).map(|_| Web::default()).collect();
        for (choice, address, is_choice) in inputs {
            let web = &mut webs[components.component_of(choice) as usize];
            web.stride = gcd(web.stride, address.offset.step());
            match Source::of(module, body, address.base) {
                _ if is_choice => web.stride = gcd(web.stride, address.offset.constant.unsigned_abs()),
                _ if is_undefined(module, address.base) => {}
                Some(source) => _ = web.alternatives.insert((source, address.offset.constant), address.base),
                None => web.has_unknown = true,
            }
        }
        (0..)
            .zip(choices.values_mut())
            .for_each(|(choice, web)| *web = components.component_of(choice) as usize);
        choices.retain(|_, web| !webs[*web].has_unknown && !webs[*web].alternatives.is_empty());
        Self { choices, webs }
    }

    /// The choices whose alternatives are all known.
    pub fn choices(&self) -> impl Iterator<Item = InstId> {
        self.choices.keys().copied()
    }

    pub fn of(&self, choice: InstId) -> &Web {
        &self.webs[self.choices[&choice]]
    }
}
