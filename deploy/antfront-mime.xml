<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-antfront-replay">
    <comment>Antfront replay</comment>
    <icon name="antfront"/>
    <glob pattern="*.antreplay"/>
  </mime-type>
</mime-info>
