//! Whether attributes suit what they describe, and each other.

use super::{Check, Verifier, ensure, fault};
use crate::attribute_rules::{Subject, rule};
use crate::ir::{Attribute, AttributeList, AttributeSetId, AttributeValue, TypeId};

const CONTRADICTIONS: [[&str; 2]; 7] = [
    ["zeroext", "signext"],
    ["byval", "sret"],
    ["readnone", "readonly"],
    ["readnone", "writeonly"],
    ["readonly", "writeonly"],
    ["noinline", "alwaysinline"],
    ["optnone", "optsize"],
];

/// The attributes that say how an argument is passed, which no result can have.
const OF_PARAMETERS: [&str; 9] =
    ["byval", "byref", "sret", "nocapture", "captures", "readonly", "readnone", "writeonly", "returned"];

impl Verifier<'_> {
    pub(super) fn attribute_list(
        &mut self,
        list: &AttributeList,
        result: TypeId,
        params: impl Iterator<Item = TypeId>,
    ) -> Check {
        self.attribute_set(list.function, Holder::Function)?;
        self.attribute_set(list.result, Holder::Result(result))?;
        list.params
            .iter()
            .zip(params)
            .try_for_each(|(&set, ty)| self.attribute_set(set, Holder::Parameter { ty, result }))
    }

    fn attribute_set(&mut self, set: Option<AttributeSetId>, holder: Holder) -> Check {
        let Some(id) = set.filter(|&id| !self.sound_attributes.contains(&(id, holder))) else {
            return Ok(());
        };
        let has = |key: &str| self.module.attribute(set, key).is_some();
        if self.module.attributes[set].len() > 1
            && let Some([first, second]) = CONTRADICTIONS.iter().find(|pair| pair.iter().all(|key| has(key)))
        {
            return Err(fault!("`{first}` and `{second}` contradict each other"));
        }
        match holder {
            Holder::Function => {}
            Holder::Result(ty) | Holder::Parameter { ty, .. } => {
                self.module.attributes[set]
                    .iter()
                    .try_for_each(|attribute| self.value_attribute(attribute, ty, holder))?;
            }
        }
        self.sound_attributes.insert((id, holder));
        Ok(())
    }

    fn value_attribute(&self, attribute: &Attribute, ty: TypeId, holder: Holder) -> Check {
        let (types, key) = (&self.module.types, &self.module.names[attribute.key]);
        let Some(rule) = rule(key).filter(|_| !matches!(attribute.value, AttributeValue::String(_))) else {
            return Ok(());
        };
        let suits = match (rule.subject, attribute.value) {
            (Subject::Integers, AttributeValue::Other(range)) => {
                let width = self.module.names[range]
                    .split_ascii_whitespace()
                    .next()
                    .and_then(|ty| ty.strip_prefix('i'));
                types
                    .int_bits(ty)
                    .is_some_and(|bits| width.and_then(|width| width.parse().ok()) == Some(bits))
            }
            (Subject::Integer, _) => types.int_bits(ty).is_some() && types.lanes(ty).is_none(),
            (Subject::Floats, _) => self.is_made_of_floats(ty),
            (Subject::Pointer | Subject::FunctionOrPointer, _) => types.is_pointer(ty),
            (Subject::FunctionOrPointers, _) => types.address_space(ty).is_some(),
            _ => ty != TypeId::VOID,
        };
        if !suits {
            return Err(fault!("this `{key}` cannot describe a value of type `{}`", self.show(ty)));
        }
        match (holder, attribute.value) {
            (Holder::Result(_), _) if OF_PARAMETERS.contains(&key) => {
                Err(fault!("a result cannot be `{key}`"))
            }
            (Holder::Parameter { result, .. }, AttributeValue::Type(pointee)) if key != "elementtype" => {
                ensure(
                    key != "sret" || result == TypeId::VOID,
                    "a function with an `sret` parameter must return `void`",
                )?;
                self.require_sized("what is passed in memory", pointee)
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Function,
    Result(TypeId),
    Parameter { ty: TypeId, result: TypeId },
}
