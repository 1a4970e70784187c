<?xml version="1.0" encoding="UTF-8"?>
<!-- Model formats that the shared MIME database lacks. A file manager offers no thumbnail for a type it cannot name. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply"><comment>PLY 3D model</comment><glob pattern="*.ply"/></mime-type>
  <mime-type type="model/x-fbx"><comment>FBX 3D model</comment><glob pattern="*.fbx"/></mime-type>
  <mime-type type="model/x-off"><comment>OFF 3D model</comment><glob pattern="*.off"/></mime-type>
  <mime-type type="model/vnd.collada+xml"><comment>Collada 3D model</comment><glob pattern="*.dae"/></mime-type>
</mime-info>
