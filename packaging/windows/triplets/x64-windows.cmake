# vcpkg's usual triplet, but for one option.
set(VCPKG_TARGET_ARCHITECTURE x64)
set(VCPKG_CRT_LINKAGE dynamic)
set(VCPKG_LIBRARY_LINKAGE dynamic)

# A file dialog opens in the folder that Warren names, and not wherever the last one closed.
if(PORT STREQUAL "nativefiledialog-extended")
  set(VCPKG_CMAKE_CONFIGURE_OPTIONS -DNFD_OVERRIDE_RECENT_WITH_DEFAULT=ON)
endif()
