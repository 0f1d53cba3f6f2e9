//! Collects what instructions need, and settles it into capabilities, extensions and a version.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use spvlab_diagnostics::{Diagnostic, Origin, Reasons};

use super::{Environment, Errors, Policy};
use crate::grammar::{Extension, OperandKind, Requirements};
use crate::spv::{Capability, Op};
use crate::{Draft, Stream, Version};

/// The construct that needs something, in words, and where it is.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub what: [&'static str; 2],
    pub origin: Origin,
}

impl Cause {
    pub fn new(what: &'static str, origin: Origin) -> Self {
        Self { what: [what, ""], origin }
    }

    fn needs(&self, thing: &str) -> String {
        format!("{} needs {thing}", self.what.join(" ").trim_end())
    }

    fn explain(&self, thing: &str, reasons: &mut Reasons) -> Origin {
        self.origin.because(reasons.intern(self.needs(thing)))
    }
}

/// Something that a version has, or else any one of some extensions.
struct Feature {
    version: Option<Version>,
    last_version: Option<Version>,
    extensions: Vec<Extension>,
    cause: Cause,
}

#[derive(Default)]
pub(super) struct Needs {
    seen: FxHashSet<*const Requirements>,
    /// Lists of capabilities of which any one will do.
    choices: IndexMap<&'static [u32], Cause, FxBuildHasher>,
    features: Vec<Feature>,
    seen_features: FxHashSet<&'static str>,
}

impl Needs {
    #[inline]
    pub fn grammar(&mut self, requirements: &'static Requirements, cause: impl FnOnce() -> Cause) {
        if !requirements.is_empty() && !self.seen.contains(&(requirements as *const _)) {
            self.seen.insert(requirements);
            let cause = cause();
            if !requirements.capabilities().is_empty() {
                self.any_of(requirements.capabilities(), cause);
            }
            self.availability(requirements, cause);
        }
    }

    pub fn enumerant(&mut self, kind: OperandKind, value: u32, origin: Origin) {
        if let Some(item) = kind.enumerant(value) {
            self.grammar(item.requirements(), || Cause { what: [kind.name(), item.name()], origin });
        }
    }

    pub fn any_of(&mut self, capabilities: &'static [u32], cause: Cause) {
        self.choices.entry(capabilities).or_insert(cause);
    }

    /// A need that the grammar does not state, for a version or else an extension.
    pub fn feature(&mut self, version: Option<Version>, extension: Option<&str>, cause: Cause) {
        if self.seen_features.insert(cause.what[0]) {
            let extensions = extension.and_then(Extension::named).into_iter().collect();
            self.features.push(Feature { version, last_version: None, extensions, cause });
        }
    }

    fn availability(&mut self, of: &Requirements, cause: Cause) {
        // The grammar lists an extension before the ones that took it over, which more drivers have.
        let extensions = of.extensions().iter().rev().copied().collect();
        self.features.push(Feature {
            version: of.version(),
            last_version: of.last_version(),
            extensions,
            cause,
        });
    }

    /// Gives the `OpCapability` and `OpExtension` instructions, and the version.
    pub fn settle(self, draft: &mut Draft, policy: &Policy) -> Result<(Stream, Version), Errors> {
        let mut settler = Settler {
            needs: self,
            policy,
            declared: FxHashSet::default(),
            enabled: FxHashSet::default(),
            extensions: FxHashSet::default(),
            out: Stream::default(),
            errors: Vec::new(),
        };
        settler.capabilities(draft);
        settler.requested_extensions(draft);
        let version = settler.version();
        settler.needed_extensions(version, &mut draft.reasons);
        let Settler { out, mut errors, .. } = settler;
        let mut messages = FxHashSet::default();
        errors.retain(|error| messages.insert(error.message.clone()));
        if errors.is_empty() { Ok((out, version)) } else { Err(errors) }
    }
}

struct Settler<'a> {
    needs: Needs,
    policy: &'a Policy,
    declared: FxHashSet<u32>,
    /// The declared capabilities, and those that they imply.
    enabled: FxHashSet<u32>,
    extensions: FxHashSet<String>,
    out: Stream,
    errors: Errors,
}

/// A capability and all that it declares implicitly.
fn implied_by(capability: u32) -> Vec<u32> {
    let mut all = vec![capability];
    let mut next = 0;
    while let Some(item) = all.get(next).and_then(|&it| OperandKind::Capability.enumerant(it)) {
        all.extend(item.requirements().capabilities());
        next += 1;
    }
    all
}

/// The version that an extension's own specification asks for.
fn version_for(extension: Extension) -> Version {
    match extension.name() {
        "SPV_KHR_vulkan_memory_model" => Version::V1_3,
        "SPV_EXT_mesh_shader" | "SPV_KHR_workgroup_memory_explicit_layout" => Version::V1_4,
        _ => Version::V1_0,
    }
}

impl Settler<'_> {
    fn capabilities(&mut self, draft: &mut Draft) {
        for &(capability, origin) in &draft.capabilities {
            let what = ["Capability", OperandKind::Capability.enumerant_name(capability)];
            self.declare(capability, origin, Cause { what, origin });
        }
        let choices = std::mem::take(&mut self.needs.choices);
        // What has no alternative comes first, since it may settle the choices.
        let (fixed, open): (Vec<_>, Vec<_>) = choices.into_iter().partition(|(any, _)| any.len() == 1);
        for (any, cause) in fixed.into_iter().chain(open) {
            if any.len() > 1 && any.iter().any(|capability| self.enabled.contains(capability)) {
                continue;
            }
            let Some(capability) = self.choose(any) else {
                let name = OperandKind::Capability.enumerant_name(any[0]);
                let environment = self.policy.environment;
                let thing = format!("the {name} capability, which a {environment:?} module cannot have");
                self.errors.push(Diagnostic::error(cause.origin, cause.needs(&thing)));
                continue;
            };
            let thing = format!("the {} capability", OperandKind::Capability.enumerant_name(capability));
            self.declare(capability, cause.explain(&thing, &mut draft.reasons), cause);
        }
    }

    /// The first that suits the environment, and if possible one that the policy allows.
    fn choose(&self, any: &[u32]) -> Option<u32> {
        let foreign: &[Capability] = match self.policy.environment {
            Environment::Kernel => &[Capability::Shader],
            Environment::Shader => &[Capability::Kernel, Capability::Addresses],
        };
        let is_foreign =
            |it: u32| foreign.iter().any(|&other| other as u32 == it) && !self.enabled.contains(&it);
        let mut suitable = any.iter().copied().filter(|&it| !implied_by(it).into_iter().any(is_foreign));
        let is_allowed = |&capability: &u32| {
            OperandKind::Capability.enumerant(capability).map(|it| it.requirements()).is_some_and(|needs| {
                needs.version().is_some_and(|version| version <= self.policy.highest_version())
                    || self.usable(needs.extensions()).is_some()
            })
        };
        suitable.clone().find(is_allowed).or_else(|| suitable.next())
    }

    fn declare(&mut self, capability: u32, origin: Origin, cause: Cause) {
        if !self.declared.insert(capability) {
            return;
        }
        self.out.push(Op::Capability, &[capability], origin);
        self.enabled.extend(implied_by(capability));
        if let Some(item) = OperandKind::Capability.enumerant(capability) {
            self.needs.availability(item.requirements(), cause);
        }
    }

    fn requested_extensions(&mut self, draft: &Draft) {
        for (name, origin) in &draft.extensions {
            if Extension::named(name).is_some_and(|it| !self.policy.allowed_extensions.contains(it)) {
                let message = format!("this needs the extension {name}, which is not allowed");
                self.errors
                    .push(Diagnostic::error(*origin, message).with_flag(format!("--spirv-ext=+{name}")));
            } else if self.extensions.insert(name.to_string()) {
                self.out.push_string(Op::Extension, &[], name.as_bytes(), &[], *origin);
            }
        }
    }

    /// One of `any` that is already declared, or else allowed.
    fn usable(&self, any: &[Extension]) -> Option<Extension> {
        let fits = |it: &&Extension| version_for(**it) <= self.policy.highest_version();
        let declared = any.iter().filter(fits).find(|it| self.extensions.contains(it.name()));
        declared
            .or_else(|| any.iter().filter(fits).find(|&&it| self.policy.allowed_extensions.contains(it)))
            .copied()
    }

    /// The lowest version that has everything for which no extension stands in.
    fn version(&mut self) -> Version {
        let mut version = self.policy.lowest_version();
        for feature in &self.needs.features {
            match (self.usable(&feature.extensions), feature.version) {
                (Some(extension), _) => version = version.max(version_for(extension)),
                (None, Some(first)) if first <= self.policy.highest_version() => version = version.max(first),
                (None, None) if feature.extensions.is_empty() => {}
                (None, _) => self.errors.push(unavailable(feature, self.policy)),
            }
        }
        version
    }

    fn needed_extensions(&mut self, version: Version, reasons: &mut Reasons) {
        for Feature { version: first, last_version, extensions, cause } in &self.needs.features {
            if let Some(last) = last_version.filter(|&last| last < version) {
                let thing = format!("SPIR-V {last} or older, but the module is {version}");
                self.errors.push(Diagnostic::error(cause.origin, cause.needs(&thing)));
            }
            if first.is_none_or(|first| first > version)
                && let Some(name) = self.usable(extensions).map(Extension::name)
                && self.extensions.insert(name.to_owned())
            {
                let origin = cause.explain(&format!("the extension {name}"), reasons);
                self.out.push_string(Op::Extension, &[], name, &[], origin);
            }
        }
    }
}

fn unavailable(feature: &Feature, policy: &Policy) -> Diagnostic<Origin> {
    let highest = policy.highest_version();
    let extension = feature.extensions.first().copied();
    let blocked = extension.filter(|&it| !policy.allowed_extensions.contains(it)).map(Extension::name);
    let version = feature.version.or(extension.map(version_for).filter(|&version| version > highest));
    let thing = match (version, blocked) {
        (Some(version), Some(name)) => format!("SPIR-V {version} or the extension {name}"),
        (Some(version), None) => format!("SPIR-V {version}, but the target stops at {highest}"),
        (None, name) => format!("the extension {}, which is not allowed", name.unwrap_or_default()),
    };
    let error = Diagnostic::error(feature.cause.origin, feature.cause.needs(&thing));
    match (blocked, version) {
        (Some(name), _) => error.with_flag(format!("--spirv-ext=+{name}")),
        (None, Some(version)) if policy.exact_version.is_none() => {
            error.with_flag(format!("--spirv-max-version={version}"))
        }
        _ => error.with_note("the version comes from the target triple"),
    }
}
