dist_pkgdata_DATA = share/config.lua

EXTRA_DIST += share/screenshot.png
examplesdir = $(pkgdatadir)/examples
dist_examples_SCRIPTS = share/examples/bot.py share/examples/status-bar.py share/examples/tspin.sh

EXTRA_DIST += share/systemd/tetrisd.socket share/systemd/tetrisd.service.in

bashcompletiondir = $(datadir)/bash-completion/completions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = share/completions/_tetrisd
EXTRA_DIST += share/completions/tetrisd.bash share/completions/tetrisd.fish

# bash and fish look for a file with the name of the command.
completed = tetris tetrisbot tetrisctl tetrisd

install-completions:
	$(MKDIR_P) '$(DESTDIR)$(bashcompletiondir)' '$(DESTDIR)$(fishcompletiondir)'
	for name in $(completed); do \
		$(INSTALL_DATA) $(srcdir)/share/completions/tetrisd.bash \
			'$(DESTDIR)$(bashcompletiondir)'/$$name && \
		$(INSTALL_DATA) $(srcdir)/share/completions/tetrisd.fish \
			'$(DESTDIR)$(fishcompletiondir)'/$$name.fish || exit; \
	done

uninstall-completions:
	for name in $(completed); do \
		rm -f '$(DESTDIR)$(bashcompletiondir)'/$$name \
			'$(DESTDIR)$(fishcompletiondir)'/$$name.fish || exit; \
	done

.PHONY: install-completions uninstall-completions install-service uninstall-service
install-data-local: install-completions install-service
uninstall-local: uninstall-completions uninstall-service

if INSTALL_UNITS
systemduserunit_DATA = share/systemd/tetrisd.socket

# The service is written as it is installed, so that it follows `make install prefix=...`.
install-service:
	$(MKDIR_P) '$(DESTDIR)$(systemduserunitdir)'
	rm -f '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'
	sed 's|@bindir[@]|$(bindir)|' $(srcdir)/share/systemd/tetrisd.service.in \
		> '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'
	chmod 644 '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'

uninstall-service:
	rm -f '$(DESTDIR)$(systemduserunitdir)/tetrisd.service'
endif
