; The installer for Windows, made from dist/FitScope. It installs for one user, and so needs no
; administrator. /S installs without a question, and /D=FOLDER chooses the place.

Unicode true
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"  ; not every NSIS has it
    Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!cd ../..
!searchparse /file pyproject.toml 'version = "' VERSION '"'
!define WINDOW "$INSTDIR\fitscope-window.exe"
!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\FitScope"

Name FitScope
BrandingText "FitScope ${VERSION}"
OutFile "dist\FitScope-${VERSION}-windows-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\FitScope"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

!include MUI2.nsh
!include FileFunc.nsh
!include WinVer.nsh
!include x64.nsh
!define MUI_ICON "build\fitscope\icon.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "build\fitscope\side.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_LANGUAGE TradChinese

!macro Text NAME ENGLISH SIMPLIFIED TRADITIONAL
    LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
    LangString ${NAME} ${LANG_SIMPCHINESE} "${SIMPLIFIED}"
    LangString ${NAME} ${LANG_TRADCHINESE} "${TRADITIONAL}"
!macroend
!insertmacro Text Welcome \
    "Find a function in your data, and see how it is found.$\n$\nFitScope will be installed for you alone, and needs no administrator." \
    "在数据中找到函数，并看清它是如何找到的。$\n$\nFitScope 只为当前用户安装，无需管理员权限。" \
    "在資料中找出函數，並看清楚它是怎麼找到的。$\n$\nFitScope 只會為目前的使用者安裝，不需要系統管理員權限。"
!insertmacro Text Project "FitScope project" "FitScope 项目" "FitScope 專案"
!insertmacro Text Running "FitScope is running. Close it, then try again." "FitScope 正在运行。请先关闭它，然后重试。" \
    "FitScope 正在執行。請先關閉它，然後再試一次。"
!insertmacro Text TooOld "FitScope needs 64-bit Windows 10 or later." "FitScope 需要 64 位的 Windows 10 或更高版本。" \
    "FitScope 需要 64 位元的 Windows 10 或更新版本。"

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
            Abort "$(Running)"
        ${EndIf}
    ${Loop}
!macroend

; Only what was installed: the folder may hold the user's files too.
!macro RemoveApp
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\fitscope.exe"
    ${If} ${FileExists} "$INSTDIR\_internal\licenses\FitScope.txt"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "${WINDOW}"
    Delete "$INSTDIR\fitscope.exe"
!macroend

Function .onInit
    ${IfNot} ${RunningX64}
    ${OrIfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveApp
    SetOutPath $INSTDIR
    File /r "dist\FitScope\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath $DOCUMENTS  ; where the shortcuts start
    CreateShortcut "$SMPROGRAMS\FitScope.lnk" "${WINDOW}"
    CreateShortcut "$SMPROGRAMS\FitScope command line.lnk" "$SYSDIR\cmd.exe" \
        '/k set "PATH=$INSTDIR;%PATH%" && fitscope --help'

    WriteRegStr HKCU "${CLASSES}\.fitscope" "" FitScope.Project
    WriteRegStr HKCU "${CLASSES}\FitScope.Project" "" "$(Project)"
    WriteRegStr HKCU "${CLASSES}\FitScope.Project\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\FitScope.Project\shell\open\command" "" '"${WINDOW}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTED}" DisplayName FitScope
    WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTED}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${LISTED}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTED}" NoModify 1
    WriteRegDWORD HKCU "${LISTED}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTED}" EstimatedSize $0
SectionEnd

; Preferences and copies of unsaved work stay.
Section Uninstall
    !insertmacro RemoveApp
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\FitScope.lnk"
    Delete "$SMPROGRAMS\FitScope command line.lnk"
    DeleteRegKey HKCU "${CLASSES}\.fitscope"
    DeleteRegKey HKCU "${CLASSES}\FitScope.Project"
    DeleteRegKey HKCU "${LISTED}"
    ${RefreshShellIcons}
SectionEnd
