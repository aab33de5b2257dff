#!/usr/bin/env bash
# Prints src/jvm/bindings.rs. Needs bindgen-cli 0.72.1, libclang, and the home of a JDK 25 as its argument.
set -euo pipefail
include="${1:?usage: generate-bindings.sh JDK_25_HOME}/include"
bindgen "$include/jvmti.h" \
  --allowlist-type 'jvmtiEnv|JNIEnv|JavaVM|JavaVMAttachArgs' \
  --allowlist-var 'JVMTI_(VERSION_11|ENABLE|DISABLE)|JNI_(OK|ERR|VERSION_10)' \
  --no-doc-comments --no-layout-tests --disable-header-comment --no-prepend-enum-name \
  --with-derive-default --no-derive-debug --rust-target 1.85 --rust-edition 2024 --formatter prettyplease \
  -- -I "$include" -I "$include/linux"
