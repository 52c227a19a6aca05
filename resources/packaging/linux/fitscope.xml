<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fitscope">
    <comment>FitScope project</comment>
    <comment xml:lang="zh_CN">FitScope 项目</comment>
    <comment xml:lang="zh_TW">FitScope 專案</comment>
    <icon name="fitscope"/>
    <glob pattern="*.fitscope"/>
  </mime-type>
</mime-info>
