@targets = constant [1 x ptr] [ptr blockaddress(@jumps, %7)]

declare void @throws()
declare i32 @personality(...)

define void @jumps(ptr %list) {
  %next = va_arg ptr %list, i32
  call void asm sideeffect "nop", ""()
  callbr void asm "", "!i"() to label %3 [label %7]
3:
  indirectbr ptr %list, [label %7]
7:
  ret void
}

define void @landing() personality ptr @personality {
  invoke void @throws()
          to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught
done:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @throws() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller
done:
  ret void
}
