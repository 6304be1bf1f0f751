#!/bin/sh
# dotnet.sh FILE: builds C#, F# or VB.NET into bot.dll with the SDK's compilers, and downloads nothing.
set -eu

# Each line is "VERSION [FOLDER]". The site's version is taken if it is there, and otherwise the newest.
sdk=$(dotnet --list-sdks | sed -n 's/^\([^ ]*\) \[\(.*\)\]$/\2\/\1/p')
sdk=$({ echo "$sdk" && echo "$sdk" | grep '/8\.[^/]*$'; } | tail -n 1)
if [ -z "$sdk" ]; then
    echo "this dotnet has a runtime and no SDK: install .NET SDK 8" >&2
    exit 1
fi
major=$(basename "$sdk" | cut -d. -f1)
for library in "$sdk"/../../packs/Microsoft.NETCore.App.Ref/"$major".*/ref/net*/*.dll; do
    case $1 in
    *.fs) echo "-r:$library" ;;
    *) echo "-r:\"$library\"" ;;
    esac
done >references.rsp

case $1 in
*.cs)
    dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -noconfig -nostdlib -warn:0 -unsafe -langversion:12 \
        -debug:embedded -out:bot.dll @references.rsp "$1"
    ;;
*.vb)
    dotnet "$sdk/Roslyn/bincore/vbc.dll" -nologo -noconfig -nostdlib -nosdkpath -nowarn -optioninfer+ \
        "-vbruntime:$(sed -n 's/^-r:"\(.*VisualBasic\.Core\.dll\)"/\1/p' references.rsp)" -define:'_MYTYPE="Empty"' \
        -imports:Microsoft.VisualBasic,System,System.Collections,System.Collections.Generic,System.Linq \
        -debug:embedded -out:bot.dll @references.rsp "$1"
    ;;
*.fs)
    cp "$sdk/FSharp/FSharp.Core.dll" .
    dotnet "$sdk/FSharp/fsc.dll" --nologo --noframework --warn:0 --targetprofile:netcore --nowin32manifest \
        --optimize- --tailcalls- --debug:embedded --out:bot.dll -r:FSharp.Core.dll @references.rsp "$1"
    ;;
esac
rm references.rsp

cat >bot.runtimeconfig.json <<END
{"runtimeOptions": {"rollForward": "Major", "framework": {"name": "Microsoft.NETCore.App", "version": "$major.0.0"},
  "configProperties": {"System.Globalization.Invariant": true, "System.Globalization.PredefinedCulturesOnly": false}}}
END
