//! Gives an entry point its arguments, and decodes it.

use spvlab_spirv::spv::Op;
use spvlab_spirv::{Id, Module};

use super::parameters::Target;
use super::{Decoded, Decoder, refuse};
use crate::machine::{Command, Device, Program, Space, Value};
use crate::{Addressing, Argument, Dispatch, ImageLayout, Parameter, Report, Role, Sampler};

/// The sampler of a shader's combined image.
const COMBINED_SAMPLER: Sampler =
    Sampler { addressing: Addressing::ClampToEdge, is_normalised: true, is_linear: false };

pub struct Prepared {
    pub program: Program,
    pub device: Device,
    /// For each argument that is memory, its address.
    pub buffers: Vec<Option<u64>>,
}

pub fn prepare(module: &Module, dispatch: &Dispatch) -> Result<Prepared, Box<Report>> {
    let mut decoder = Decoder::new(module, &dispatch.constants, dispatch.limits);
    let buffers = decoder.prepare(dispatch).map_err(|refusal| decoder.report(refusal))?;
    Ok(Prepared { program: decoder.program, device: decoder.device, buffers })
}

fn expectation(role: Role) -> &'static str {
    match role {
        Role::Value | Role::Queue => "a value",
        Role::Buffer { .. } | Role::Pipe { .. } => "a buffer",
        Role::Local => "a size of local memory",
        Role::Image { .. } => "an image",
        Role::Sampler => "a sampler",
    }
}

impl Decoder<'_> {
    fn prepare(&mut self, dispatch: &Dispatch) -> Decoded<Vec<Option<u64>>> {
        let inst = self.find_entry(&dispatch.entry)?;
        let (entry, targets) = self.describe(inst)?;
        self.kernel.grid = dispatch.grid(&entry).or_else(refuse)?;
        // A shader need not declare all the bindings that it is given.
        let (wanted, given) = (entry.parameters.len(), dispatch.arguments.len());
        if given < wanted || (given > wanted && !entry.is_shader) {
            return refuse(format!("`{}` takes {wanted} arguments, not {given}", entry.name));
        }
        let mut buffers = Vec::new();
        for ((parameter, target), argument) in entry.parameters.iter().zip(targets).zip(&dispatch.arguments) {
            self.enter(self.definition(target.ids[0])?);
            buffers.push(self.bind(parameter, &target, argument)?);
        }
        for (index, argument) in dispatch.arguments.iter().enumerate().skip(wanted) {
            let Argument::Bytes(bytes) = argument else {
                return refuse(format!("argument {index} has no binding"));
            };
            buffers.push(Some(self.allocate_argument(Space::Constant, "unused", bytes)?));
        }
        self.kernel.entry = self.decode_program(inst.id_arg(1))?;
        let kernel = Some(std::mem::take(&mut self.kernel));
        self.device.queue.enqueue(Command { kernel, waits_for: Vec::new(), completes: None });
        Ok(buffers)
    }

    fn allocate_argument(&mut self, space: Space, name: &str, bytes: &[u8]) -> Decoded<u64> {
        let name = format!("argument `{}`", name.escape_debug());
        let object = self.device.memory.allocate(space, bytes.len() as u64, name.into())?;
        object.set_content(bytes);
        Ok(object.address)
    }

    /// Returns the address of an argument that is memory.
    fn bind(&mut self, parameter: &Parameter, target: &Target, argument: &Argument) -> Decoded<Option<u64>> {
        let (name, ids) = (&parameter.name, &target.ids[..]);
        let bits = match (parameter.role, argument) {
            (Role::Value, Argument::Bytes(bytes)) => {
                return self.bind_value(parameter, ids, bytes).map(|()| None);
            }
            (Role::Queue, _) => return self.pass(ids, 1).map(|()| None),
            (Role::Pipe { .. }, Argument::Bytes(bytes)) => {
                self.allocate_argument(Space::Global, name, bytes)?
            }
            (Role::Buffer { .. }, Argument::Bytes(bytes)) => {
                let space = if self.is_constant_buffer(ids[0])? { Space::Constant } else { Space::Global };
                self.allocate_argument(space, name, bytes)?
            }
            (Role::Local, &Argument::Local(size)) => {
                let address = self
                    .device
                    .memory
                    .allocate(Space::Local, size, format!("argument `{name}`").into())?
                    .address;
                self.kernel.local_arguments.push(address);
                address
            }
            (Role::Image { .. }, Argument::Image(layout, bytes)) => {
                self.allocate_image(parameter, *layout, bytes)?
            }
            (Role::Image { dimensions: 1, format, .. }, Argument::Bytes(bytes)) => {
                let layout =
                    ImageLayout { size: [(bytes.len() as u64 / format.size()) as u32, 1, 1], format };
                self.allocate_image(parameter, layout, bytes)?
            }
            (Role::Sampler, Argument::Sampler(sampler)) => sampler.bits(),
            (role, _) => return refuse(format!("argument `{name}` must be {}", expectation(role))),
        };
        if self.is_shader {
            self.bind_descriptor(parameter, target, bits)?;
        } else {
            self.pass(ids, bits)?;
        }
        Ok((parameter.role != Role::Sampler).then_some(bits))
    }

    /// A lone buffer is its variable. Any other variable holds handles or addresses, which the shader loads.
    fn bind_descriptor(&mut self, parameter: &Parameter, target: &Target, bits: u64) -> Decoded {
        let is_handle = matches!(parameter.role, Role::Image { .. } | Role::Sampler);
        let Some((slot, length)) = target.slot.or(is_handle.then_some((0, 1))) else {
            return self.pass(&target.ids, bits);
        };
        let entry = [bits, COMBINED_SAMPLER.bits()];
        let is_combined = self.definition(self.resource_type(self.definition(target.ids[0])?))?.op()
            == Op::TypeSampledImage;
        let entry = &entry[..1 + usize::from(is_combined || length == 1)];
        if slot == 0 {
            let name = format!("variable {}", self.quoted(target.ids[0]));
            let table = self
                .device
                .memory
                .allocate(Space::Constant, length * size_of_val(entry) as u64, name.into())?
                .address;
            self.pass(&target.ids, table)?;
            self.buffer_tables.extend(target.ids.iter().filter(|_| !is_handle));
        }
        let table = self.device.memory.object_at_mut(self.addresses[&target.ids[0]]);
        for (&bits, at) in entry.iter().zip(slot as usize * entry.len()..) {
            table.write(at * size_of::<u64>(), 64, Value::defined(bits));
        }
        Ok(())
    }

    fn pass(&mut self, ids: &[Id], bits: u64) -> Decoded {
        for &id in ids {
            if self.is_shader {
                self.addresses.insert(id, bits);
            } else {
                let register = self.operand(id)?.first;
                self.kernel.arguments.push((register, Value::defined(bits)));
            }
        }
        Ok(())
    }

    fn allocate_image(&mut self, parameter: &Parameter, layout: ImageLayout, bytes: &[u8]) -> Decoded<u64> {
        let size =
            layout.size.iter().fold(layout.format.size(), |size, &side| size.saturating_mul(side.into()));
        if size == 0 || size != bytes.len() as u64 || !layout.format.is_valid() {
            return refuse(format!(
                "image `{}` has {} bytes, which do not fit its size and format",
                parameter.name,
                bytes.len()
            ));
        }
        let address = self.allocate_argument(Space::Global, &parameter.name, bytes)?;
        self.device.memory.object_at_mut(address).image = Some(layout);
        Ok(address)
    }

    fn bind_value(&mut self, parameter: &Parameter, ids: &[Id], bytes: &[u8]) -> Decoded {
        let (name, size) = (&parameter.name, parameter.element.size * parameter.count);
        if (bytes.len() as u64) < size || (bytes.len() as u64 > size && !self.is_shader) {
            return refuse(format!("argument `{name}` is a value of {size} bytes, not {}", bytes.len()));
        }
        let address = self.allocate_argument(
            if self.is_shader { Space::Constant } else { Space::Private },
            name,
            bytes,
        )?;
        if self.pointer_class(ids[0])?.is_some() {
            return self.pass(ids, address);
        }
        let (operand, ty) = (self.operand(ids[0])?, self.type_of(ids[0])?);
        let object = self.device.memory.object_at(address);
        for (register, (offset, scalar)) in operand.registers().zip(ty.fields()) {
            let offset = object.offset_of(address + offset, scalar.size() as u64);
            let value = offset.map(|offset| object.read(offset, scalar.width));
            self.kernel.arguments.push((register, value.unwrap_or_default()));
        }
        Ok(())
    }
}
