//! Calling conventions.

/// A calling convention, by LLVM's number for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallingConvention(pub u32);

/// The conventions of other targets, each as its number and its keyword.
const OTHERS: &str = "0 ccc 9 coldcc 10 ghccc 12 webkit_jscc 13 anyregcc 14 preserve_mostcc 15 preserve_allcc \
    16 swiftcc 17 cxx_fast_tlscc 18 tailcc 19 cfguard_checkcc 20 swifttailcc 21 preserve_nonecc \
    64 x86_stdcallcc 65 x86_fastcallcc 66 arm_apcscc 67 arm_aapcscc 68 arm_aapcs_vfpcc 69 msp430_intrcc \
    70 x86_thiscallcc 71 ptx_kernel 72 ptx_device 77 intel_ocl_bicc 78 x86_64_sysvcc 79 win64cc \
    80 x86_vectorcallcc 81 hhvmcc 82 hhvm_ccc 83 x86_intrcc 84 avr_intrcc 85 avr_signalcc 87 amdgpu_vs \
    88 amdgpu_gs 89 amdgpu_ps 90 amdgpu_cs 91 amdgpu_kernel 92 x86_regcallcc 93 amdgpu_hs 95 amdgpu_ls \
    96 amdgpu_es 97 aarch64_vector_pcs 98 aarch64_sve_vector_pcs 100 amdgpu_gfx \
    102 aarch64_sme_preservemost_from_x0 103 aarch64_sme_preservemost_from_x2 104 amdgpu_cs_chain \
    105 amdgpu_cs_chain_preserve 106 m68k_rtdcc 107 graalcc 110 riscv_vector_cc \
    111 aarch64_sme_preservemost_from_x1 124 amdgpu_gfx_whole_wave 125 cheriot_compartmentcallcc \
    126 cheriot_compartmentcalleecc 127 cheriot_librarycallcc";

fn others() -> impl Iterator<Item = (u32, &'static str)> {
    let mut words = OTHERS.split_ascii_whitespace();
    std::iter::from_fn(move || Some((words.next()?.parse().ok()?, words.next()?)))
}

impl CallingConvention {
    pub const FAST: Self = Self(8);
    pub const SPIR_FUNC: Self = Self(75);
    pub const SPIR_KERNEL: Self = Self(76);
    const PTX_KERNEL: Self = Self(71);
    const AMDGPU_KERNEL: Self = Self(91);

    /// Whether this marks a kernel, for SPIR-V or for another GPU.
    #[inline]
    pub fn is_kernel(self) -> bool {
        matches!(self, Self::SPIR_KERNEL | Self::PTX_KERNEL | Self::AMDGPU_KERNEL)
    }

    pub fn from_keyword(word: &str) -> Option<Self> {
        match word {
            "spir_func" => Some(Self::SPIR_FUNC),
            "spir_kernel" => Some(Self::SPIR_KERNEL),
            "fastcc" => Some(Self::FAST),
            // Most words asked about are types and attributes, which this test turns away.
            _ if !word.ends_with("cc") && !word.as_bytes().contains(&b'_') => None,
            _ => others().find(|other| other.1 == word).map(|other| Self(other.0)),
        }
    }

    pub fn keyword(self) -> Option<&'static str> {
        match self {
            Self::SPIR_FUNC => Some("spir_func"),
            Self::SPIR_KERNEL => Some("spir_kernel"),
            Self::FAST => Some("fastcc"),
            _ => others().find(|other| other.0 == self.0).map(|other| other.1),
        }
    }
}
