# The rows of modules. A module may use those in earlier rows, and none in its own.
set(tickwork_rows core assets "physics,render,audio,input" world game "kit,ui,platform" app)

# Sets `out` to the modules that `module` may use.
function(tickwork_modules_below module out)
    set(below "")
    foreach(row IN LISTS tickwork_rows)
        string(REPLACE "," ";" row ${row})
        if(module IN_LIST row)
            break()
        endif()
        list(APPEND below ${row})
    endforeach()
    set(${out} ${below} PARENT_SCOPE)
endfunction()

string(REPLACE "," ";" tickwork_modules "${tickwork_rows}")
