<?xml version="1.0" encoding="utf-8"?>
<installer-gui-script minSpecVersion="2">
  <title>Deskhand</title>
  <options customize="never" hostArchitectures="arm64" require-scripts="false"/>
  <domains enable_localSystem="true" enable_anywhere="false" enable_currentUserHome="false"/>
  <volume-check>
    <allowed-os-versions><os-version min="$LSMinimumSystemVersion"/></allowed-os-versions>
  </volume-check>
  <choices-outline><line choice="deskhand"/></choices-outline>
  <choice id="deskhand" title="Deskhand"><pkg-ref id="$CFBundleIdentifier"/></choice>
  <pkg-ref id="$CFBundleIdentifier" version="$CFBundleVersion">deskhand.pkg</pkg-ref>
</installer-gui-script>
